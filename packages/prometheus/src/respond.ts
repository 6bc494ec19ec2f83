import type { ServerResponse } from 'node:http';

/** What a scrape needs of a registry. */
export interface Exposition {
  readonly contentType: string;
  metrics(): Promise<string | Buffer>;
}

/** Never rejects: Express 4 and `node:http` would turn a rejection into a crash. */
export async function respond(exposition: Exposition, response: ServerResponse): Promise<void> {
  const [status, type, body] = await exposition.metrics().then(
    (text) => [200, exposition.contentType, text] as const,
    (error) =>
      [503, 'text/plain; charset=utf-8', `The metrics could not be read: ${error}\n`] as const,
  );
  // A timeout middleware may have answered meanwhile.
  if (response.headersSent) return;
  try {
    response.statusCode = status;
    response.setHeader('Content-Type', type);
    response.setHeader('Cache-Control', 'no-store');
    response.end(body);
  } catch {
    // Other middleware hooks `writeHead` and `end`.
    response.destroy();
  }
}
