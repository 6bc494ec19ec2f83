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
import { RequestCounter } from './counter.ts';
import type { NodeRequest } from './end.ts';
import { holderOf } from './holder.ts';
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
  const counter = new RequestCounter(tally, options as RequestOptions<NodeRequest>);
  watchServer(server, (request, response) => counter.count(request, response, request));
}

/**
 * Calls `arrive` before a server's own listeners. An upgrade or a bare stream has no `response`. Given a
 * prototype, it watches every server of that kind.
 */
export function watchServer(
  target: NetServer,
  arrive: (request: NodeRequest, response: object | undefined, server: NetServer) => void,
): void {
  // Listening would not do: Node handles upgrades, `Expect` and HTTP/2 streams differently once
  // their events have a listener, and libraries such as Socket.IO remove the listeners they find.
  const holder = holderOf(target, 'emit');
  target.emit = function (this: NetServer, event: string, first?: unknown, second?: unknown) {
    if (event === 'request' || event === 'checkContinue' || event === 'checkExpectation')
      arrive(first as NodeRequest, second as object, this);
    else if (event === 'upgrade' || event === 'connect')
      arrive(first as NodeRequest, undefined, this);
    // With a 'request' listener, Node goes on to emit the same stream as a request.
    else if (event === 'stream' && this.listenerCount('request') === 0)
      arrive(requestOf(first as ServerHttp2Stream, second as IncomingHttpHeaders), undefined, this);
    // biome-ignore lint/complexity/noArguments: rest parameters would build an array for every event.
    return Reflect.apply(holder.emit, this, arguments);
  };
}
