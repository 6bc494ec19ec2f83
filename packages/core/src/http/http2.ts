import type { IncomingHttpHeaders, ServerHttp2Stream } from 'node:http2';
import type { Socket } from 'node:net';
import { CUT_SHORT, type Exchange } from './exchange.ts';

/** What an `Http2ServerRequest` has in common with a bare stream and its headers. */
export interface StreamRequest {
  readonly method: string | undefined;
  readonly url: string | undefined;
  readonly httpVersionMajor: number;
  readonly headers: IncomingHttpHeaders;
  readonly socket: Socket | undefined;
  readonly stream: ServerHttp2Stream;
}

export function requestOf(stream: ServerHttp2Stream, headers: IncomingHttpHeaders): StreamRequest {
  return {
    method: headers[':method'],
    url: headers[':path'],
    httpVersionMajor: 2,
    headers,
    socket: stream.session?.socket,
    stream,
  };
}

/** Ends the exchange when its stream closes. */
export function watchStream(exchange: Exchange, stream: ServerHttp2Stream): void {
  const end = () => {
    if (stream.aborted || stream.rstCode || !stream.headersSent) return exchange.end(CUT_SHORT, 0);
    const headers = stream.sentHeaders;
    exchange.end(Number(headers[':status']), Number(headers['content-length']) || 0);
  };
  if (stream.destroyed) end();
  else stream.on('close', end);
}
