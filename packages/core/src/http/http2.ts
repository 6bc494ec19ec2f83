import type { IncomingHttpHeaders, ServerHttp2Stream } from 'node:http2';
import type { Socket } from 'node:net';
import { CUT_SHORT, type Ending } from './exchange.ts';

/** What an `Http2ServerRequest` has in common with a bare stream and its headers. */
export interface StreamRequest {
  readonly method: string | undefined;
  readonly url: string | undefined;
  readonly httpVersionMajor: number;
  readonly headers: IncomingHttpHeaders;
  readonly socket: Socket;
  readonly stream: ServerHttp2Stream;
}

export function requestOf(stream: ServerHttp2Stream, headers: IncomingHttpHeaders): StreamRequest {
  return {
    method: headers[':method'],
    url: headers[':path'],
    httpVersionMajor: 2,
    headers,
    // Like Node's own request, this falls back on the stream once the session has gone.
    get socket() {
      return (stream.session?.socket ?? stream) as Socket;
    },
    stream,
  };
}

/** How long the last write of a closed stream may take before the stream counts as cut short. */
const LAST_WRITE_MS = 1000;

/** Ends the exchange when its stream closes. */
export function watchStream(exchange: Ending, { stream, method }: StreamRequest): void {
  let timer: NodeJS.Timeout | undefined;

  function end(): void {
    clearTimeout(timer);
    if (stream.aborted || stream.rstCode || !stream.headersSent || !stream.writableFinished) {
      exchange.end(CUT_SHORT, 0);
      return;
    }
    const { ':status': status, 'content-length': length } = stream.sentHeaders;
    const hasBody = method !== 'HEAD' && Number(status) !== 304;
    exchange.end(Number(status), (hasBody && Number(length)) || 0);
  }

  if (stream.destroyed) end();
  else {
    stream.on('close', end).on('end', () => {
      // Node never says 'close' for a stream that was reset without an error code during a write.
      if (stream.closed && stream.writableLength > 0)
        timer = setTimeout(end, LAST_WRITE_MS).unref();
    });
  }
}
