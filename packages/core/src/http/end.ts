import type { IncomingMessage } from 'node:http';
import { CONNECTION, connectionOf, type Watched } from './connection.ts';
import { hasClientLeft } from './departure.ts';
import { type Ending, endEarly } from './exchange.ts';
import { watchHandshake } from './handshake.ts';
import { type Http1Response, isEventStream, statusSent } from './http1-response.ts';
import { type StreamRequest, watchStream } from './http2.ts';

export type Http1Request = IncomingMessage & { upgrade?: boolean };
export type NodeRequest = Http1Request | StreamRequest;

/** Calls `end` at the response's last byte, or when its connection closes. An upgrade has no `response`. */
export function watchEnd(ending: Ending, request: NodeRequest, response: object | undefined): void {
  if (isStream(request)) watchStream(ending, request);
  else if (response === undefined || request.upgrade) watchHandshake(ending, request.socket);
  else watchResponse(ending, request.socket, response as Http1Response);
}

export function isStream(request: NodeRequest): request is StreamRequest {
  return request.httpVersionMajor === 2 && 'stream' in request;
}

function watchResponse(ending: Ending, socket: Watched, response: Http1Response): void {
  const hasTurn = response.socket !== null;
  // Slow middleware above ours can hand on a request that is already over.
  if (!hasTurn && response.writableFinished) ending.end(statusSent(response), 0);
  else if (socket.destroyed) {
    const byServer = socket[CONNECTION]?.byServer ?? !hasClientLeft(socket, response.errored);
    if (!byServer && hasTurn && response._headerSent && isEventStream(response))
      ending.end(statusSent(response), 0);
    else endEarly(ending, byServer, 0);
  } else connectionOf(socket).watch(ending, response, hasTurn);
}
