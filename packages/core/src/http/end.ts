import type { Ending } from './exchange.ts';
import { watchHandshake } from './handshake.ts';
import { type Http1Request, watchResponse } from './http1.ts';
import type { Http1Response } from './http1-response.ts';
import { type StreamRequest, watchStream } from './http2.ts';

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
