import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { CUT_SHORT, type Exchange } from './exchange.ts';

export type Http1Request = IncomingMessage & { upgrade?: boolean };
export type Http1Response = ServerResponse & { _header?: string | null };

/** On a socket: the responses that it still owes, oldest first. */
const OWED = Symbol('tallyring.owed');

type Connection = Socket & { [OWED]?: Delivery[] };

/**
 * Ends the exchange with the response's last byte, or when its connection closes. The socket is
 * watched, with one listener for all its requests, because a pipelined response that is still
 * waiting for its turn hears nothing of a hang-up.
 */
export function watchResponse(exchange: Exchange, socket: Connection, response: Http1Response) {
  const hasTurn = response.socket !== null;
  // Slow middleware above ours can hand on a request that is already over.
  if (!hasTurn && response.writableFinished) exchange.end(response.statusCode, 0);
  else if (socket.destroyed) exchange.end(CUT_SHORT, 0);
  else new Delivery(exchange, socket, response).watch(hasTurn);
}

class Delivery {
  readonly #exchange: Exchange;
  readonly #socket: Connection;
  readonly #response: Http1Response;
  /** What the socket had sent before this response. Infinite until the response has its turn. */
  #offset = Infinity;

  constructor(exchange: Exchange, socket: Connection, response: Http1Response) {
    this.#exchange = exchange;
    this.#socket = socket;
    this.#response = response;
  }

  watch(hasTurn: boolean): void {
    const response = this.#response;
    if (hasTurn) this.#takeTurn();
    else response.once('socket', () => this.#takeTurn());
    // Ahead of Node's own listener, which writes the next pipelined response to the socket.
    response.prependListener('finish', () => this.#finish());
    owedBy(this.#socket).push(this);
  }

  #takeTurn(): void {
    this.#offset = this.#socket.bytesWritten;
  }

  #finish(): void {
    const owed = owedBy(this.#socket);
    const index = owed.indexOf(this);
    if (index === owed.length - 1) owed.pop();
    else if (index >= 0) owed.splice(index, 1);
    // Node also says 'finish' when the last write has failed.
    const status = this.#socket.errored ? CUT_SHORT : this.#response.statusCode;
    this.#exchange.end(status, this.#bodyBytes());
  }

  hangUp(): void {
    const bytes = this.#bodyBytes();
    // A client that has the whole declared length need not wait for `end()`.
    const whole =
      bytes > 0 &&
      bytes >= Number(this.#response.getHeader('content-length')) &&
      !this.#response.writableEnded &&
      !this.#socket.errored;
    this.#exchange.end(whole ? this.#response.statusCode : CUT_SHORT, bytes);
  }

  #bodyBytes(): number {
    const bytes = this.#socket.bytesWritten - this.#offset - (this.#response._header?.length ?? 0);
    // A stand-in socket, as in `fastify.inject`, counts no bytes.
    return Math.max(0, bytes) || 0;
  }
}

function owedBy(socket: Connection): Delivery[] {
  return socket[OWED] ?? watchConnection(socket);
}

function watchConnection(socket: Connection): Delivery[] {
  const owed: Delivery[] = [];
  socket[OWED] = owed;
  // The stand-in sockets of serverless wrappers have no events.
  socket.once?.('close', () => {
    for (const delivery of owed.splice(0)) delivery.hangUp();
  });
  return owed;
}
