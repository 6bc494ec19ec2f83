// Koa announces neither an app nor a request, so its class is found among the loaded modules and patched.
import { createRequire } from 'node:module';
import type { Tally } from '@tallyring/core';
import { SECOND } from '@tallyring/core/internal';
import { RequestCounter } from '@tallyring/core/internal/http';
import { type Context, captureOf, routeOf } from '@tallyring/koa/internal';

/** An app may load Koa after it has served its first request. */
const SEARCH_EVERY_MS = 10 * SECOND;
const KOA_FILE = /[\\/]lib[\\/]application\.js$/;

interface Application {
  createContext?: unknown;
  handleRequest?(ctx: Context, middleware: unknown): unknown;
}

/** Gives the function that searches now, for a server's first request. */
export function nameKoaRoutes(tally: Tally): () => void {
  const counter = new RequestCounter(tally, {}, { routeOf });
  const { cache } = createRequire(process.execPath);
  const patched = new WeakSet<Application>();

  function patch(prototype: Application | undefined): void {
    const handleRequest = prototype?.handleRequest;
    if (!handleRequest || !prototype.createContext || patched.has(prototype)) return;
    patched.add(prototype);
    prototype.handleRequest = function (ctx, middleware) {
      counter.join(ctx.req, ctx.res, ctx, captureOf(ctx));
      return handleRequest.call(this, ctx, middleware);
    };
  }

  function search(): void {
    for (const file in cache) if (KOA_FILE.test(file)) patch(cache[file]?.exports?.prototype);
  }
  setInterval(search, SEARCH_EVERY_MS).unref();
  return search;
}
