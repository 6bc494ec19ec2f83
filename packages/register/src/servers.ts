// Counts the requests of every HTTP server of this thread.
import { subscribe } from 'node:diagnostics_channel';
import { Server as HttpServer } from 'node:http';
import { Server as HttpsServer } from 'node:https';
import type { Server } from 'node:net';
import type { Tally } from '@tallyring/core';
import { type NodeRequest, RequestCounter, watchServer } from '@tallyring/core/internal/http';
import type { RouteCapture } from '@tallyring/express/internal';
import { report } from './report.ts';
import { nameFastifyRoutes } from './routes/fastify.ts';
import { nameKoaRoutes } from './routes/koa.ts';
import { entryOf, routesOnRequest } from './routes/on-request.ts';
import { readIgnored } from './variables.ts';

type Arrive = (request: NodeRequest, response: object | undefined, server: Server) => void;

/** Calls `onFirst` when a first server listens or has a request. Until then, the tally is not touched. */
export function countServers(tally: Tally, onFirst: () => void): void {
  let arrive: Arrive | undefined;
  const watched: object[] = [];

  function prepare(): Arrive {
    try {
      onFirst();
      return counterOf(tally);
    } catch (error) {
      report('count', `a thread's requests are not counted: ${(error as Error).message}`);
      return () => {};
    }
  }

  function watch(prototype: Server): void {
    watched.push(prototype);
    watchServer(prototype, (request, response, server) => {
      // A server that is handed its connections, as under sticky sessions, never listens.
      arrive ??= prepare();
      arrive(request, response, server);
    });
  }

  watch(HttpServer.prototype);
  watch(HttpsServer.prototype);
  subscribe('tracing:net.server.listen:asyncStart', (message) => {
    const { server } = message as { server: Server };
    const isWatched = () =>
      watched.some((kind) => Object.prototype.isPrototypeOf.call(kind, server));
    // Node does not export the classes of HTTP/2's servers.
    if ('updateSettings' in server && !isWatched()) watch(Object.getPrototypeOf(server));
    if (isWatched()) arrive ??= prepare();
  });
  nameFastifyRoutes(tally);
}

function counterOf(tally: Tally): Arrive {
  const counter = new RequestCounter(tally, {}, routesOnRequest);
  const isIgnored = readIgnored(process.env);
  const searchForKoa = nameKoaRoutes(tally);
  const entries = new WeakMap<Server, RouteCapture>();
  let latest: { server: Server; entry: RouteCapture } | undefined;

  function turnTo(server: Server) {
    let entry = entries.get(server);
    if (entry === undefined) {
      searchForKoa();
      entry = entryOf(server);
      entries.set(server, entry);
    }
    return { server, entry };
  }

  return (request, response, server) => {
    if (isIgnored?.(request?.url)) return counter.skip(request);
    if (latest?.server !== server) latest = turnTo(server);
    counter.count(request, response, request, latest.entry);
  };
}
