import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { CUT_SHORT, type Ending } from './exchange.ts';
import { bytesAccepted, bytesSent } from './socket-bytes.ts';

export type Http1Request = IncomingMessage & { upgrade?: boolean };
export type Http1Response = ServerResponse & {
  /** The status line and the headers, once they are fixed. */
  _header?: string | null;
  _headerSent?: boolean;
  _sent100?: boolean;
  _hasBody?: boolean;
  /** How much has been written to the response and not yet to its socket. */
  outputSize?: number;
};

const CONNECTION = Symbol('tallyring.connection');

type Watched = Socket & { [CONNECTION]?: Connection };

/**
 * Ends the exchange with the response's last byte, or when its connection closes. The socket is
 * watched, once for all its requests, because a pipelined response that is still waiting for its
 * turn hears nothing of a hang-up.
 */
export function watchResponse(exchange: Ending, socket: Watched, response: Http1Response) {
  const hasTurn = response.socket !== null;
  // Slow middleware above ours can hand on a request that is already over.
  if (!hasTurn && response.writableFinished) exchange.end(statusSent(response), 0);
  else if (socket.destroyed) exchange.end(CUT_SHORT, 0);
  else {
    socket[CONNECTION] ??= new Connection(socket);
    socket[CONNECTION].watch(exchange, response, hasTurn);
  }
}

let subscribed = false;

/** One subscription costs less than a second 'finish' listener on every response. */
function subscribeOnce(): void {
  if (subscribed) return;
  subscribed = true;
  subscribe('http.server.response.finish', (message) => {
    const { socket, response } = message as { socket?: Watched; response: Http1Response };
    socket?.[CONNECTION]?.hearFinish(response);
  });
}

interface Delivery {
  readonly exchange: Ending;
  readonly response: Http1Response;
  /** What the socket had been given before this response. Infinite until the response's turn. */
  offset: number;
  /** What to record if the connection has broken. */
  status: number;
}

class Connection {
  readonly #socket: Socket;
  /** The responses that have not ended, oldest first. */
  readonly #owed: Delivery[] = [];
  /** The latest reading of `bytesSent`. There is none to be had once a write has failed. */
  #sent = 0;
  /** What the socket had been given at the latest `hearFinish`, or -1 before the first. */
  #finishedAt = -1;

  constructor(socket: Socket) {
    this.#socket = socket;
    subscribeOnce();
    // The stand-in sockets of serverless wrappers have no events.
    if (typeof socket.once !== 'function') return;
    const measure = () => this.#measure();
    socket.on('drain', measure).prependListener('end', measure);
    socket.once('close', () => {
      for (const delivery of this.#owed.splice(0)) this.#endBroken(delivery);
    });
    // By the time of any event, Node has closed the handle and forgotten what was still queued.
    const destroy = socket._destroy;
    socket._destroy = (error, callback) => {
      this.#judge(error);
      destroy.call(socket, error, callback);
    };
  }

  watch(exchange: Ending, response: Http1Response, hasTurn: boolean): void {
    const delivery = { exchange, response, offset: Infinity, status: CUT_SHORT };
    this.#owed.push(delivery);
    // The usual case, on a kept-alive connection, needs no listener and no reading of the socket.
    if (hasTurn && this.#finishedAt >= 0 && !response._sent100) delivery.offset = this.#finishedAt;
    else this.#listen(delivery, hasTurn);
  }

  /** Node's server has finished a response on this connection, counted or not. */
  hearFinish(response: Http1Response): void {
    this.#finishedAt = bytesAccepted(this.#socket);
    this.#finish(response, this.#finishedAt);
  }

  #listen(delivery: Delivery, hasTurn: boolean): void {
    const { response } = delivery;
    const takeTurn = () => {
      delivery.offset = bytesAccepted(this.#socket);
    };
    if (hasTurn) takeTurn();
    else response.once('socket', takeTurn);
    // Ahead of Node's own listener, which writes the next pipelined response to the socket.
    response.prependListener('finish', () => this.#finish(response, bytesAccepted(this.#socket)));
  }

  /** Ends each delivery of the response: there is one for each tally that counts it. */
  #finish(response: Http1Response, total: number): void {
    const owed = this.#owed;
    // Node also says 'finish' when the last write has failed or was cancelled.
    const broken = this.#socket.destroyed || this.#socket.errored;
    for (let index = owed.length - 1; index >= 0; index--) {
      const delivery = owed[index];
      if (delivery?.response !== response) continue;
      if (index === owed.length - 1) owed.pop();
      else owed.splice(index, 1);
      if (broken) this.#endBroken(delivery);
      else delivery.exchange.end(statusSent(response), bodyBytes(delivery, total));
    }
  }

  #endBroken(delivery: Delivery): void {
    const { exchange, response, status } = delivery;
    exchange.end(status, response._headerSent ? bodyBytes(delivery, this.#sent) : 0);
  }

  #measure(): void {
    const error = this.#socket.errored as NodeJS.ErrnoException | null;
    if (this.#owed.length > 0 && error?.syscall !== 'write') this.#sent = bytesSent(this.#socket);
  }

  /** As the connection breaks: gives its own status, not 499, to a response that was sent whole. */
  #judge(error: NodeJS.ErrnoException | null): void {
    this.#measure();
    const flushed = this.#sent >= bytesAccepted(this.#socket);
    for (const delivery of this.#owed) {
      const { response, offset } = delivery;
      if (!flushed || this.#sent <= offset) continue;
      if (!response._headerSent) delivery.status = statusOfRefusal(error?.code);
      else if (isWhole(response, bodyBytes(delivery, this.#sent))) {
        delivery.status = statusSent(response);
      }
    }
  }
}

function bodyBytes({ response, offset }: Delivery, total: number): number {
  return Math.max(0, total - offset - (response._header?.length ?? 0));
}

const ZERO = '0'.charCodeAt(0);
const STATUS_AT = 'HTTP/1.1 '.length;

/** From the status line, because `statusCode` can still be set after that has gone. */
function statusSent({ _header: head, statusCode, statusMessage }: Http1Response): number {
  // Reading the line copies all the headers. Node sets the message as it writes the line.
  if (statusCode === 200 && statusMessage === 'OK') return statusCode;
  if (typeof head !== 'string' || !head.startsWith('HTTP/')) return statusCode;
  const digit = (index: number) => head.charCodeAt(STATUS_AT + index) - ZERO;
  return digit(0) * 100 + digit(1) * 10 + digit(2);
}

/** A client that has the whole declared length need not wait for `end()`, and nginx does not. */
function isWhole(response: Http1Response, bytes: number): boolean {
  if (response._hasBody === false || (response.writableEnded && !response.outputSize)) return true;
  // `getHeader` does not see what was given only to `writeHead`.
  return bytes >= Number(/\r\ncontent-length: *(\d+)/i.exec(response._header ?? '')?.[1]);
}

/** What Node answers by itself when a request's body is late or malformed. */
function statusOfRefusal(code: unknown): number {
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT') return 408;
  if (code === 'HPE_CHUNK_EXTENSIONS_OVERFLOW') return 413;
  if (code === 'HPE_HEADER_OVERFLOW') return 431;
  // A body that stops short is a client that has left.
  const malformed = String(code).startsWith('HPE_') && code !== 'HPE_INVALID_EOF_STATE';
  return malformed ? 400 : CUT_SHORT;
}
