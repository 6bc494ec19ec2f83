import type { IncomingHttpHeaders, ServerHttp2Stream } from 'node:http2';
import type { Socket } from 'node:net';
import { type Ending, endEarly } from './exchange.ts';
import {
  bytesWritten,
  declaredLength,
  isEventStream,
  sendsFile,
  statusSent,
} from './http2-response.ts';
import { hasClientLeftSession, watchSession } from './http2-session.ts';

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

const WATCH = Symbol('tallyring.stream');

type Watched = ServerHttp2Stream & { [WATCH]: StreamWatch };

/** Ends the exchange when its stream closes. */
export function watchStream(exchange: Ending, { stream, method }: StreamRequest): void {
  const watched = stream as Watched;
  watched[WATCH] ??= new StreamWatch(watched, method);
  watched[WATCH].add(exchange);
}

/**
 * A closed stream does not say which side reset it. But the client's reset marks it closed before
 * anything calls `close` or `destroy`, so a call that finds it open comes from this side.
 */
class StreamWatch {
  readonly #stream: Watched;
  readonly #method: string | undefined;
  readonly original: Pick<ServerHttp2Stream, 'respond' | 'close' | 'destroy'>;
  readonly #exchanges: Ending[] = [];
  #isEventStream = false;
  #byServer = false;
  #isShort = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(stream: Watched, method: string | undefined) {
    const { respond, close, destroy } = stream;
    this.#stream = stream;
    this.#method = method;
    this.original = { respond, close, destroy };
    // Middleware above ours may have sent the headers.
    this.noteHeaders();
    watchSession(stream.session);
    stream.respond = respondWatched;
    stream.close = closeWatched;
    stream.destroy = destroyWatched;
    stream.on('close', hearClose).on('end', hearRequestEnd);
  }

  add(exchange: Ending): void {
    this.#exchanges.push(exchange);
    if (this.#isEventStream) exchange.openStream?.();
    if (this.#stream.destroyed) this.end();
  }

  noteHeaders(): void {
    if (!this.#stream.headersSent || !isEventStream(this.#stream)) return;
    this.#isEventStream = true;
    for (const exchange of this.#exchanges) exchange.openStream?.();
  }

  /** Node never says 'close' for a stream that was reset without an error code during a write. */
  endIfStuck(): void {
    if (!this.#stream.closed || this.#stream.writableLength === 0) return;
    this.#timer = setTimeout(() => this.end(), LAST_WRITE_MS).unref();
  }

  noteCause(error: unknown): void {
    const stream = this.#stream;
    if (stream.closed || stream.destroyed) return;
    this.#byServer = !hasClientLeftSession(stream.session, error);
  }

  checkLength(): void {
    const stream = this.#stream;
    if (stream.destroyed || stream.aborted || !stream.headersSent || !stream.writableFinished)
      return;
    const length = declaredLength(stream, this.#method);
    this.#isShort = length > 0 && (bytesWritten(stream) ?? length) < length;
    // The app has ended the body too soon, whatever the client made of that.
    if (this.#isShort && !sendsFile(stream)) this.#byServer = true;
  }

  end(): void {
    clearTimeout(this.#timer);
    const stream = this.#stream;
    const isSent = stream.headersSent && stream.writableFinished && !this.#isShort;
    const isWhole = isSent && !stream.aborted && !stream.rstCode;
    for (const exchange of this.#exchanges) {
      if (isWhole) exchange.end(statusSent(stream), declaredLength(stream, this.#method));
      else if (this.#isEventStream && !this.#byServer) exchange.end(statusSent(stream), 0);
      else endEarly(exchange, this.#byServer, 0);
    }
  }
}

// All streams share these functions, so that none costs a closure.

function respondWatched(this: Watched, ...args: Parameters<Watched['respond']>): void {
  this[WATCH].original.respond.apply(this, args);
  this[WATCH].noteHeaders();
}

function closeWatched(this: Watched, code?: number, callback?: () => void): void {
  this[WATCH].noteCause(undefined);
  this[WATCH].original.close.call(this, code, callback);
}

function destroyWatched(this: Watched, ...args: [error?: Error]): Watched {
  this[WATCH].noteCause(args[0]);
  this[WATCH].checkLength();
  this[WATCH].original.destroy.apply(this, args);
  return this;
}

function hearClose(this: Watched): void {
  this[WATCH].end();
}

function hearRequestEnd(this: Watched): void {
  this[WATCH].endIfStuck();
}
