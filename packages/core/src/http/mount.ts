import type { IncomingMessage, ServerResponse } from 'node:http';
import { checkFunction, mustBe } from '../options/check.ts';

/** A plain Node handler, such as `metricsHandler` and `dashboard` give. It may be async. */
export type Handler = (req: IncomingMessage, res: ServerResponse) => unknown;

/** Checks the arguments of a `mountHandler`, and gives the path without its trailing slash. */
export function checkMount(path: string, handler: Handler): string {
  if (typeof path !== 'string' || !/^\/[^\s?#*:]*$/.test(path)) {
    throw new TypeError(mustBe('path', "a literal path such as '/metrics'", path));
  }
  checkFunction('handler', handler);
  return path.replace(/\/+$/, '');
}

/** Rejects with the handler's error, for the framework to answer if that is still possible. */
export async function runHandler(handler: Handler, req: IncomingMessage, res: ServerResponse) {
  try {
    await handler(req, res);
  } catch (error) {
    // Nobody else can end a response that has begun, and its client would wait for ever.
    if (res.headersSent && !res.writableEnded) res.destroy();
    throw error;
  }
}
