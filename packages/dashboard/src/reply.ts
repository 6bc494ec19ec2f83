import { Buffer } from 'node:buffer';
import type { IncomingMessage, ServerResponse } from 'node:http';

type Headers = Readonly<Record<string, string>>;

/** A response that is encoded once and sent any number of times. */
export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly body: Buffer;
}

const ALWAYS: Headers = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

export function createReply(status: number, type: string, text: string, extra?: Headers): Reply {
  const body = Buffer.from(text);
  const headers = {
    ...ALWAYS,
    'content-type': `${type}; charset=utf-8`,
    'content-length': String(body.length),
    ...extra,
  };
  return { status, headers, body };
}

export function textReply(status: number, message: string, extra?: Headers): Reply {
  return createReply(status, 'text/plain', `${message}\n`, extra);
}

/** For core's error about an argument, which names the cause and holds nothing but what was asked. */
export const badRequest = (error: unknown): Reply => textReply(400, (error as Error).message);

export function send(request: IncomingMessage, response: ServerResponse, reply: Reply): void {
  // A timeout middleware, or the auth function itself, may have answered meanwhile.
  if (response.headersSent) return;
  response.writeHead(reply.status, reply.headers);
  if (request.method === 'HEAD') response.end();
  else response.end(reply.body);
}
