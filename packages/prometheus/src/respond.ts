import type { IncomingMessage, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { constants, gzip, gzipSync } from 'node:zlib';
import { isLoopBusy } from '@tallyring/core/internal';
import { acceptsGzip } from './negotiate.ts';

/** Gives the metrics for a scraper that sent this `Accept` header. */
export type Exposition = (
  accept: string | undefined,
) => Promise<{ contentType: string; body: string | Uint8Array }>;

interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string | Uint8Array;
}

/**
 * In Node's thread pool, except on a busy loop, where each 16 kB of the result would wait for a turn. A scrape
 * repeats itself so much that the fastest level is enough.
 */
const compress = (body: string | Uint8Array) =>
  (isLoopBusy() ? gzipSync : promisify(gzip))(body, { level: constants.Z_BEST_SPEED });

async function replyTo(exposition: Exposition, request: IncomingMessage): Promise<Reply> {
  try {
    const { contentType, body } = await exposition(request?.headers?.accept);
    const headers = { 'Content-Type': contentType, Vary: 'Accept, Accept-Encoding' };
    if (!acceptsGzip(request?.headers?.['accept-encoding'])) return { status: 200, headers, body };
    return {
      status: 200,
      headers: { ...headers, 'Content-Encoding': 'gzip' },
      body: await compress(body),
    };
  } catch (error) {
    return {
      status: 503,
      headers: { 'Content-Type': 'text/plain; charset=utf-8' },
      body: `The metrics could not be read: ${error}\n`,
    };
  }
}

/** Never rejects: Express 4 and `node:http` would turn a rejection into a crash. */
export async function respond(
  exposition: Exposition,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { status, headers, body } = await replyTo(exposition, request);
  // A timeout middleware may have answered meanwhile.
  if (response.headersSent) return;
  try {
    response.statusCode = status;
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    response.setHeader('Cache-Control', 'no-store');
    response.end(body);
  } catch {
    // Other middleware hooks `writeHead` and `end`.
    response.destroy();
  }
}
