// Counts the requests of every HTTP server of this thread.
import { subscribe } from 'node:diagnostics_channel';
import { createSecureServer, createServer } from 'node:http2';
import { Server as HttpsServer } from 'node:https';
import type { Server } from 'node:net';
import type { Tally } from '@tallyring/core';
import { type NodeRequest, RequestCounter, watchServer } from '@tallyring/core/internal/http';
import type { RouteCapture } from '@tallyring/express/internal';
import { report } from './report.ts';
import { entryOf, watchExpressApps } from './routes/express.ts';
import { nameFastifyRoutes } from './routes/fastify.ts';
import { nameKoaRoutes } from './routes/koa.ts';
import { Namers } from './routes/namers.ts';
import { routesOnRequest } from './routes/on-request.ts';
import { readIgnored } from './variables.ts';

// An `import` would also load Node's fetch client.
const { Server: HttpServer } = process.getBuiltinModule('node:http');

type Arrive = (request: NodeRequest, response: object | undefined, server: Server) => void;

/** Calls `onFirst` when a first server listens or has a request. Until then, the tally is not touched. */
export function countServers(tally: Tally, onFirst: () => void): void {
  const namers = new Namers();
  let arrive: Arrive | undefined;

  function prepare(): Arrive {
    try {
      onFirst();
      const count = counterOf(tally);
      namers.tally = tally;
      return count;
    } catch (error) {
      report('count', `a thread's requests are not counted: ${(error as Error).message}`);
      return () => {};
    }
  }

  // Node does not export the classes of HTTP/2's servers. With these options it loads no root
  // certificates, and no bad `--tls-cipher-list` throws.
  const secure = createSecureServer({ ca: [], ciphers: 'DEFAULT' });
  const http2 = [createServer(), secure].map(Object.getPrototypeOf);
  const kinds: Server[] = [HttpServer.prototype, HttpsServer.prototype, ...http2];
  for (const kind of kinds) {
    watchServer(kind, (request, response, server) => {
      // A server that is handed its connections, as under sticky sessions, never listens.
      arrive ??= prepare();
      arrive(request, response, server);
    });
  }
  subscribe('tracing:net.server.listen:asyncStart', (message) => {
    const { server } = message as { server: Server };
    if (kinds.some((kind) => Object.prototype.isPrototypeOf.call(kind, server)))
      arrive ??= prepare();
  });
  watchExpressApps();
  nameKoaRoutes(namers);
  nameFastifyRoutes(namers);
}

function counterOf(tally: Tally): Arrive {
  const counter = new RequestCounter(tally, {}, routesOnRequest);
  const isIgnored = readIgnored(process.env);
  const entries = new WeakMap<Server, RouteCapture>();
  let latest: { server: Server; entry: RouteCapture } | undefined;

  function turnTo(server: Server) {
    const entry = entries.get(server) ?? entryOf(server);
    entries.set(server, entry);
    return { server, entry };
  }

  return (request, response, server) => {
    if (isIgnored?.(request?.url)) return counter.skip(request);
    if (latest?.server !== server) latest = turnTo(server);
    counter.count(request, response, request, latest.entry);
  };
}
