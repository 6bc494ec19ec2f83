// An HTTP/1 connection, watched once for all its requests, because a pipelined response that is still
// waiting for its turn hears nothing of a hang-up.
import { subscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';
import { beforeCall } from './before-call.ts';
import { Delivery } from './delivery.ts';
import { hasClientLeft, isClientLeaving } from './departure.ts';
import { type Ending, Exchange } from './exchange.ts';
import { type Http1Response, isEventStream } from './http1-response.ts';
import { beginningOf, statusIn } from './raw-answer.ts';
import { bytesAccepted, bytesSent } from './socket-bytes.ts';

/** Registered, so that a second copy of the package finds it. */
export const CONNECTION = Symbol.for('tallyring.connection.1');

/** The socket's own getters for these serve every kind of stream, which makes them slow. */
interface WritableState {
  readonly destroyed: boolean;
  readonly errored: unknown;
}

export type Watched = Socket & {
  [CONNECTION]?: Connection;
  /** The response whose turn it is. */
  _httpMessage?: Http1Response | null;
  _writableState?: WritableState;
  /** Only where Node's server reads the socket. */
  parser?: { readonly incoming?: unknown } | null;
};

/**
 * Marks a finished response that the record has counted, in case a later mounting sees it. Node has read
 * this field for the last time by then, and a new one would change the response's shape.
 */
const COUNTED = -1;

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

type Write = (chunk: unknown, encoding: unknown, callback: unknown) => boolean;

/** All sockets share it, so that V8 can inline it. */
function watchedWrite(this: Watched, chunk: unknown, encoding: unknown, callback: unknown) {
  const connection = this[CONNECTION] as Connection;
  connection.hearWrite(chunk);
  return connection.write.call(this, chunk, encoding, callback);
}

export function connectionOf(socket: Watched): Connection {
  socket[CONNECTION] ??= new Connection(socket);
  return socket[CONNECTION];
}

class Connection {
  /** Whether the server was the first to end the connection. Nothing while neither side has. */
  byServer: boolean | undefined;
  /** The socket's own. */
  readonly write: Write;
  readonly #socket: Watched;
  /** Serves one request after another, in the first tally that counts here. */
  #record: Delivery<Exchange> | undefined;
  /** The other responses that have not ended, oldest first. */
  #owed: Delivery[] | undefined;
  /** The latest reading of `bytesSent`. There is none to be had once a write has failed. */
  #sent = 0;
  /** What the socket had been given at the latest `hearFinish`, or -1 before the first. */
  #finishedAt = -1;
  /** Whether the first write of the response whose turn it is has been seen. */
  #hasBegun = false;

  constructor(socket: Watched) {
    this.#socket = socket;
    this.write = socket.write as Write;
    subscribeOnce();
    // The stand-in sockets of serverless wrappers have no events.
    if (typeof socket.once !== 'function') return;
    const measure = () => this.#measure();
    socket.on('drain', measure).prependListener('end', measure);
    socket.once('close', () => {
      this.byServer ??= !hasClientLeft(socket);
      for (const delivery of this.#deliveries()) delivery.endBroken(this.#sent, this.byServer);
      this.#owed = undefined;
    });
    if (typeof socket.write === 'function') socket.write = watchedWrite as Socket['write'];
    beforeCall(socket, 'end', (chunk) => {
      if (!socket._httpMessage?._headerSent) this.hearWrite(chunk);
      this.byServer ??= !isClientLeaving(socket);
    });
    // By the time of any event, Node has closed the handle and forgotten what was still queued.
    beforeCall(socket, 'destroy', (error) => this.#judge(error));
  }

  /** Gives the record's exchange for the caller to begin, if it is free and nothing has been sent. */
  reuse(tallyId: string, response: Http1Response): Exchange | undefined {
    const socket = this.#socket;
    if (socket._httpMessage !== response || socket._writableState?.destroyed) return undefined;
    if (response._headerSent || response._sent100) return undefined;
    let record = this.#record;
    if (record !== undefined) {
      if (record.response !== undefined || record.ending.tallyId !== tallyId) return undefined;
      if (record.ending.isKept) record = undefined;
    }
    if (record === undefined) this.#record = record = new Delivery(new Exchange(tallyId));
    record.response = response;
    record.offset = this.#finishedAt >= 0 ? this.#finishedAt : bytesAccepted(socket);
    record.isEventStream = false;
    return record.ending;
  }

  /** The record's exchange, if it is that of this response. */
  exchangeOf(response: Http1Response): Exchange | undefined {
    const record = this.#record;
    return record?.response === response ? record.ending : undefined;
  }

  /** Whether the record has counted this response in that tally, and has moved on. */
  hasCounted(tallyId: string, response: Http1Response): boolean {
    return response._keepAliveTimeout === COUNTED && this.#record?.ending.tallyId === tallyId;
  }

  /** Ends `ending` with the response's last byte, or when the connection closes. */
  watch(ending: Ending, response: Http1Response, hasTurn: boolean): void {
    const delivery = new Delivery(ending, response);
    this.#owed ??= [];
    this.#owed.push(delivery);
    if (hasTurn && this.#finishedAt >= 0 && !response._sent100) delivery.offset = this.#finishedAt;
    else this.#listen(delivery, response, hasTurn);
    // Middleware above ours may have sent the headers.
    if (hasTurn && response._headerSent) this.#hearFirstByte(response);
  }

  /** Node's server has finished a response on this connection, counted or not. */
  hearFinish(response: Http1Response): void {
    this.#hasBegun = false;
    this.#finishedAt = bytesAccepted(this.#socket);
    this.#finish(response, this.#finishedAt);
  }

  #deliveries(): Delivery[] {
    const record = this.#record?.response ? [this.#record] : [];
    return [...record, ...(this.#owed ?? [])];
  }

  #listen(delivery: Delivery, response: Http1Response, hasTurn: boolean): void {
    const takeTurn = () => {
      delivery.offset = bytesAccepted(this.#socket);
      this.#hasBegun = false;
    };
    delivery.isOffsetExact = !(hasTurn && response._headerSent);
    if (hasTurn) takeTurn();
    else response.once('socket', takeTurn);
    // Ahead of Node's own listener, which writes the next pipelined response to the socket.
    response.prependListener('finish', () => this.#finish(response, bytesAccepted(this.#socket)));
  }

  hearWrite(chunk: unknown): void {
    if (this.#hasBegun) return;
    const response = this.#socket._httpMessage;
    if (!response) return;
    if (response._headerSent) this.#hearFirstByte(response);
    else this.#hearRawAnswer(response, chunk);
  }

  #hearFirstByte(response: Http1Response): void {
    this.#hasBegun = true;
    if (!isEventStream(response)) return;
    for (const delivery of this.#deliveries()) {
      if (delivery.response !== response) continue;
      delivery.isEventStream = true;
      delivery.ending.openStream?.();
    }
  }

  /** Node, or a 'clientError' listener, answers so when a request's body is late or malformed. */
  #hearRawAnswer(response: Http1Response, chunk: unknown): void {
    const status = statusIn(beginningOf(chunk)) ?? 0;
    // Node also answers a body that stops short, which is a client that has left.
    if (status < 200 || isClientLeaving(this.#socket)) return;
    for (const delivery of this.#deliveries()) {
      if (delivery.response === response) delivery.rawStatus ??= status;
    }
  }

  #finish(response: Http1Response, total: number): void {
    if (this.#owed !== undefined) this.#finishOwed(this.#owed, response, total);
    const record = this.#record;
    if (record?.response !== response) return;
    this.#end(record, total);
    response._keepAliveTimeout = COUNTED;
    record.response = record.rawStatus = undefined;
  }

  #finishOwed(owed: Delivery[], response: Http1Response, total: number): void {
    const others = owed.filter((delivery) => delivery.response !== response);
    this.#owed = others.length > 0 ? others : undefined;
    for (const delivery of owed) if (delivery.response === response) this.#end(delivery, total);
  }

  #end(delivery: Delivery, total: number): void {
    const { destroyed, errored } = this.#socket._writableState ?? this.#socket;
    // Node also says 'finish' when the last write has failed or was cancelled.
    if (destroyed || errored) delivery.endBroken(this.#sent, this.byServer === true);
    else delivery.endWhole(total);
  }

  #measure(): void {
    const error = this.#socket.errored as NodeJS.ErrnoException | null;
    const isOwing = this.#record?.response !== undefined || this.#owed !== undefined;
    if (isOwing && error?.syscall !== 'write') this.#sent = bytesSent(this.#socket);
  }

  /** As the connection breaks: notes who broke it, and which responses had been sent whole. */
  #judge(error: unknown): void {
    const socket = this.#socket;
    if (socket.destroyed) return;
    // What the app gives to the response's `destroy` is its own error, such as an upstream's reset.
    this.byServer ??= !isClientLeaving(socket, socket._httpMessage?.destroyed ? undefined : error);
    this.#measure();
    if (this.#sent < bytesAccepted(socket)) return;
    for (const delivery of this.#deliveries()) delivery.noteAllSent(this.#sent);
  }
}
