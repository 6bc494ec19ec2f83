import { type Ending, endEarly } from './exchange.ts';
import { type Http1Response, isShort, isWhole, statusSent } from './http1-response.ts';

/** One HTTP/1 response on its way to the client, for one who waits for its end. */
export class Delivery<Waiting extends Ending = Ending> {
  readonly ending: Waiting;
  /** None while a connection's own record waits for its next request. */
  response: Http1Response | undefined;
  /** What the socket had been given before this response. Infinite until the response's turn. */
  offset = Infinity;
  /** False if some of the response had gone before `offset` was read. */
  isOffsetExact = true;
  isEventStream = false;
  /** Whether all of the response had been sent when the connection broke. */
  #isWhole = false;
  /** The status of an answer that was written to the socket in the response's place. */
  rawStatus: number | undefined;

  constructor(ending: Waiting, response?: Http1Response) {
    this.ending = ending;
    this.response = response;
  }

  /** The connection is about to break, and has sent all the `sent` bytes that it was given. */
  noteAllSent(sent: number): void {
    const { response } = this;
    if (!response?._headerSent || sent <= this.offset) return;
    this.#isWhole = isWhole(response, this.#bodyBytes(response, sent));
  }

  /** The client has been sent all that the app wrote, which brings the socket's bytes to `total`. */
  endWhole(total: number): void {
    const { response } = this;
    if (response === undefined) return;
    const bytes = this.#bodyBytes(response, total);
    // A stand-in for a socket counts nothing, not even the headers.
    if (this.isOffsetExact && total > this.offset && isShort(response, bytes))
      endEarly(this.ending, true, bytes);
    else this.ending.end(statusSent(response), bytes);
  }

  /** The connection has broken, after it had sent `sent` bytes. */
  endBroken(sent: number, byServer: boolean): void {
    const { response } = this;
    if (response === undefined) return;
    const bytes = response._headerSent ? this.#bodyBytes(response, sent) : 0;
    if (this.rawStatus !== undefined) this.ending.end(this.rawStatus, 0);
    else if (this.#isWhole) this.endWhole(sent);
    else if (this.isEventStream && !byServer) this.ending.end(statusSent(response), bytes);
    else endEarly(this.ending, byServer, bytes);
  }

  #bodyBytes(response: Http1Response, total: number): number {
    return Math.max(0, total - this.offset - (response._header?.length ?? 0));
  }
}
