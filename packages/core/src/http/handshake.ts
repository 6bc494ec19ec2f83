import type { Socket } from 'node:net';
import { beforeCall } from './before-call.ts';
import { hasClientLeft, isClientLeaving } from './departure.ts';
import { type Ending, endEarly } from './exchange.ts';
import { beginningOf, statusIn } from './raw-answer.ts';

const SWITCHING_PROTOCOLS = 101;

/**
 * Ends the exchange of an upgrade or a CONNECT at the server's answer, however long the connection
 * then lives. That answer is written straight to the socket, so this one socket's methods are
 * wrapped until it comes.
 */
export function watchHandshake(exchange: Ending, socket: Socket): void {
  if (socket.destroyed) {
    endEarly(exchange, !hasClientLeft(socket), 0);
    return;
  }
  // Written to and read from already: express-ws, for one, answers first and routes afterwards.
  if (socket.bytesWritten > 0 && socket.listenerCount('data') > 0) {
    // Once the router has had its turn.
    setImmediate(() => exchange.end(SWITCHING_PROTOCOLS, 0));
    return;
  }
  const restorers = [
    beforeCall(socket, 'write', hearAnswer),
    beforeCall(socket, 'end', (chunk) => hearAnswer(chunk) || hangUp(isClientLeaving(socket))),
    beforeCall(socket, 'destroy', (error) => hangUp(isClientLeaving(socket, error))),
  ];
  const hearClose = () => hangUp(hasClientLeft(socket));
  socket.on('close', hearClose);

  function hearAnswer(chunk: unknown): boolean {
    const text = beginningOf(chunk);
    if (text === '') return false;
    stopWatching();
    exchange.end(statusIn(text) ?? SWITCHING_PROTOCOLS, 0);
    return true;
  }

  function hangUp(byClient: boolean): void {
    stopWatching();
    endEarly(exchange, !byClient, 0);
  }

  function stopWatching(): void {
    for (const restore of restorers) restore();
    socket.off('close', hearClose);
  }
}
