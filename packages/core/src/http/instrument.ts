import type { IncomingMessage, Server } from 'node:http';
import type {
  Http2SecureServer,
  Http2Server,
  IncomingHttpHeaders,
  ServerHttp2Stream,
} from 'node:http2';
import { Server as NetServer } from 'node:net';
import { mustBe } from '../options/check.ts';
import type { Tally } from '../types.ts';
import { type RawRequest, RequestCounter } from './counter.ts';
import { requestOf, type StreamRequest } from './http2.ts';
import type { RequestOptions } from './options.ts';

/**
 * Counts the requests of a `node:http`, `https` or `http2` server. A plain server has no routes, so
 * name them with `route`.
 *
 * @example
 * instrument(server, tally, { route: (req) => (req.url === '/' ? '/' : undefined) });
 */
export function instrument(
  server: Server,
  tally: Tally,
  options?: RequestOptions<IncomingMessage>,
): void;
export function instrument(
  server: Http2Server | Http2SecureServer,
  tally: Tally,
  options?: RequestOptions<Omit<StreamRequest, 'stream'>>,
): void;
export function instrument(server: NetServer, tally: Tally, options: RequestOptions<never> = {}) {
  if (!(server instanceof NetServer)) {
    const allowed = 'a node:http, https or http2 server, such as app.listen() returns';
    throw new TypeError(mustBe('server', allowed, server));
  }
  const counter = new RequestCounter(tally, options as RequestOptions<RawRequest>);

  function observe(event: string | symbol, first: unknown, second: unknown): void {
    const request = first as RawRequest;
    switch (event) {
      case 'request':
      case 'checkContinue':
      case 'checkExpectation':
        counter.count(request, second as object, request);
        break;
      case 'upgrade':
      case 'connect':
        counter.count(request, undefined, request);
        break;
      case 'stream':
        // With a 'request' listener, Node goes on to emit the same stream as a request.
        if (server.listenerCount('request') === 0) {
          const bare = requestOf(first as ServerHttp2Stream, second as IncomingHttpHeaders);
          counter.count(bare, undefined, bare);
        }
    }
  }

  // Listening would not do: Node handles upgrades, `Expect` and HTTP/2 streams differently once
  // their events have a listener, and libraries such as Socket.IO remove the listeners they find.
  const emit = server.emit;
  server.emit = function (this: NetServer, event: string, first?: unknown, second?: unknown) {
    observe(event, first, second);
    // biome-ignore lint/complexity/noArguments: rest parameters would build an array for every event.
    return Reflect.apply(emit, this, arguments);
  };
}
