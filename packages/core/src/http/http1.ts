import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { beforeCall } from './before-call.ts';
import { hasClientLeft, isClientLeaving } from './departure.ts';
import { type Ending, endEarly } from './exchange.ts';
import {
  type Http1Response,
  isEventStream,
  isShort,
  isWhole,
  statusSent,
} from './http1-response.ts';
import { beginningOf, statusIn } from './raw-answer.ts';
import { bytesAccepted, bytesSent } from './socket-bytes.ts';

export type Http1Request = IncomingMessage & { upgrade?: boolean };

const CONNECTION = Symbol('tallyring.connection');

type Watched = Socket & {
  [CONNECTION]?: Connection;
  /** The response whose turn it is. */
  _httpMessage?: Http1Response | null;
};

/**
 * Ends the exchange with the response's last byte, or when its connection closes. The socket is
 * watched, once for all its requests, because a pipelined response that is still waiting for its
 * turn hears nothing of a hang-up.
 */
export function watchResponse(exchange: Ending, socket: Watched, response: Http1Response) {
  const hasTurn = response.socket !== null;
  // Slow middleware above ours can hand on a request that is already over.
  if (!hasTurn && response.writableFinished) exchange.end(statusSent(response), 0);
  else if (socket.destroyed) {
    const byServer = socket[CONNECTION]?.byServer ?? !hasClientLeft(socket, response.errored);
    if (!byServer && hasTurn && response._headerSent && isEventStream(response))
      exchange.end(statusSent(response), 0);
    else endEarly(exchange, byServer, 0);
  } else {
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
  /** False if some of the response had gone before `offset` was read. */
  isOffsetExact: boolean;
  isEventStream: boolean;
  /** Whether all of the response had been sent when the connection broke. */
  isWhole: boolean;
  /** The status of an answer that was written to the socket in the response's place. */
  rawStatus: number | undefined;
}

class Connection {
  /** Whether the server was the first to end the connection. Nothing while neither side has. */
  byServer: boolean | undefined;
  readonly #socket: Watched;
  /** The responses that have not ended, oldest first. */
  readonly #owed: Delivery[] = [];
  /** The latest reading of `bytesSent`. There is none to be had once a write has failed. */
  #sent = 0;
  /** What the socket had been given at the latest `hearFinish`, or -1 before the first. */
  #finishedAt = -1;
  /** The unfinished response whose first write has been seen. */
  #begun: Http1Response | undefined;

  constructor(socket: Watched) {
    this.#socket = socket;
    subscribeOnce();
    // The stand-in sockets of serverless wrappers have no events.
    if (typeof socket.once !== 'function') return;
    const measure = () => this.#measure();
    socket.on('drain', measure).prependListener('end', measure);
    socket.once('close', () => {
      this.byServer ??= !hasClientLeft(socket);
      for (const delivery of this.#owed.splice(0)) this.#endBroken(delivery);
    });
    beforeCall(socket, 'write', (chunk) => this.#hearWrite(chunk));
    beforeCall(socket, 'end', (chunk) => {
      if (!socket._httpMessage?._headerSent) this.#hearWrite(chunk);
      this.byServer ??= !isClientLeaving(socket);
    });
    // By the time of any event, Node has closed the handle and forgotten what was still queued.
    beforeCall(socket, 'destroy', (error) => this.#judge(error));
  }

  watch(exchange: Ending, response: Http1Response, hasTurn: boolean): void {
    const delivery: Delivery = {
      exchange,
      response,
      offset: Infinity,
      isOffsetExact: true,
      isEventStream: false,
      isWhole: false,
      rawStatus: undefined,
    };
    this.#owed.push(delivery);
    // The usual case, on a kept-alive connection, needs no listener and no reading of the socket.
    if (hasTurn && this.#finishedAt >= 0 && !response._sent100) delivery.offset = this.#finishedAt;
    else this.#listen(delivery, hasTurn);
    // Middleware above ours may have sent the headers.
    if (hasTurn && response._headerSent) this.#hearFirstByte(response);
  }

  /** Node's server has finished a response on this connection, counted or not. */
  hearFinish(response: Http1Response): void {
    this.#begun = undefined;
    this.#finishedAt = bytesAccepted(this.#socket);
    this.#finish(response, this.#finishedAt);
  }

  #listen(delivery: Delivery, hasTurn: boolean): void {
    const { response } = delivery;
    const takeTurn = () => {
      delivery.offset = bytesAccepted(this.#socket);
    };
    delivery.isOffsetExact = !(hasTurn && response._headerSent);
    if (hasTurn) takeTurn();
    else response.once('socket', takeTurn);
    // Ahead of Node's own listener, which writes the next pipelined response to the socket.
    response.prependListener('finish', () => this.#finish(response, bytesAccepted(this.#socket)));
  }

  #hearWrite(chunk: unknown): void {
    const response = this.#socket._httpMessage;
    if (!response || response === this.#begun) return;
    if (response._headerSent) this.#hearFirstByte(response);
    else this.#hearRawAnswer(response, chunk);
  }

  #hearFirstByte(response: Http1Response): void {
    this.#begun = response;
    if (!isEventStream(response)) return;
    for (const delivery of this.#owed) {
      if (delivery.response !== response) continue;
      delivery.isEventStream = true;
      delivery.exchange.openStream?.();
    }
  }

  /** Node, or a 'clientError' listener, answers so when a request's body is late or malformed. */
  #hearRawAnswer(response: Http1Response, chunk: unknown): void {
    const status = statusIn(beginningOf(chunk)) ?? 0;
    // Node also answers a body that stops short, which is a client that has left.
    if (status < 200 || isClientLeaving(this.#socket)) return;
    for (const delivery of this.#owed) {
      if (delivery.response === response) delivery.rawStatus ??= status;
    }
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
      else endWhole(delivery, total);
    }
  }

  #endBroken(delivery: Delivery): void {
    const { exchange, response, rawStatus } = delivery;
    const bytes = response._headerSent ? bodyBytes(delivery, this.#sent) : 0;
    if (rawStatus !== undefined) exchange.end(rawStatus, 0);
    else if (delivery.isWhole) endWhole(delivery, this.#sent);
    else if (delivery.isEventStream && !this.byServer) exchange.end(statusSent(response), bytes);
    else endEarly(exchange, this.byServer === true, bytes);
  }

  #measure(): void {
    const error = this.#socket.errored as NodeJS.ErrnoException | null;
    if (this.#owed.length > 0 && error?.syscall !== 'write') this.#sent = bytesSent(this.#socket);
  }

  /** As the connection breaks: notes who broke it, and which responses had been sent whole. */
  #judge(error: unknown): void {
    const socket = this.#socket;
    if (socket.destroyed) return;
    // What the app gives to the response's `destroy` is its own error, such as an upstream's reset.
    this.byServer ??= !isClientLeaving(socket, socket._httpMessage?.destroyed ? undefined : error);
    this.#measure();
    if (this.#owed.length === 0 || this.#sent < bytesAccepted(socket)) return;
    for (const delivery of this.#owed) {
      const { response, offset } = delivery;
      if (this.#sent <= offset || !response._headerSent) continue;
      delivery.isWhole = isWhole(response, bodyBytes(delivery, this.#sent));
    }
  }
}

/** Ends a delivery of which the client has been sent all that the app wrote. */
function endWhole(delivery: Delivery, total: number): void {
  const { exchange, response, offset, isOffsetExact } = delivery;
  const bytes = bodyBytes(delivery, total);
  // A stand-in for a socket counts nothing, not even the headers.
  if (isOffsetExact && total > offset && isShort(response, bytes)) endEarly(exchange, true, bytes);
  else exchange.end(statusSent(response), bytes);
}

function bodyBytes({ response, offset }: Delivery, total: number): number {
  return Math.max(0, total - offset - (response._header?.length ?? 0));
}
