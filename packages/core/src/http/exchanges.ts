// Where a request's exchanges are kept. The usual one is the record of its connection, so that nothing is
// added to the request. Any other is on the request.
import { CONNECTION, connectionOf, type Watched } from './connection.ts';
import type { Http1Request } from './end.ts';
import { Exchange, endEarly } from './exchange.ts';
import type { Http1Response } from './http1-response.ts';

/** On a request: its latest exchange. Registered, so that a second copy of the package finds it. */
const EXCHANGE = Symbol.for('tallyring.exchange.3');

type Counted = Partial<Http1Request> & { [EXCHANGE]?: Exchange; client?: unknown };

/** A failed `pipeline` takes a request's `socket` away, and leaves its older name. */
function connectionUnder(request: Counted) {
  return ((request.socket ?? request.client) as Watched | undefined)?.[CONNECTION];
}

/** The usual case: gives an exchange to begin, whose end is watched already. */
export function reuseExchange(tallyId: string, request: Counted, response: object | undefined) {
  if (response === undefined || request.httpVersionMajor !== 1 || request.upgrade) return undefined;
  const socket = request.socket as Watched | undefined;
  // Only Node's own server says when it has finished a response.
  if (!socket?.parser || request[EXCHANGE] !== undefined) return undefined;
  return connectionOf(socket).reuse(tallyId, response as Http1Response);
}

/** Gives an exchange to begin, which the request keeps. */
export function addExchange(tallyId: string, request: Counted): Exchange {
  request[EXCHANGE] = new Exchange(tallyId, request[EXCHANGE]);
  return request[EXCHANGE];
}

/** The request's exchange in that tally, if it has one. That may have ended. */
export function exchangeOf(tallyId: string, request: Counted, response: object | undefined) {
  const connection = response && connectionUnder(request);
  const usual = connection?.exchangeOf(response as Http1Response);
  if (usual?.tallyId === tallyId) return usual;
  let exchange = request[EXCHANGE];
  while (exchange !== undefined && exchange.tallyId !== tallyId) exchange = exchange.sibling;
  const isOver = !exchange && connection?.hasCounted(tallyId, response as Http1Response);
  return isOver ? addExchange(tallyId, request) : exchange;
}

/** Calls `visit` with the response's exchange in each tally. */
export function forEachExchange(response: Http1Response, visit: (exchange: Exchange) => void) {
  const request: Counted = response.req ?? {};
  const usual = connectionUnder(request)?.exchangeOf(response);
  if (usual !== undefined) visit(usual);
  for (let at = request[EXCHANGE]; at !== undefined; at = at.sibling) visit(at);
}

/** Counts a response, in every tally, as one that the server will never finish. */
export function countBrokenOff(response: Http1Response): void {
  forEachExchange(response, (exchange) => endEarly(exchange, true, 0));
}
