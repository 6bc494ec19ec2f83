import { Buffer } from 'node:buffer';
import type { Socket } from 'node:net';
import { CUT_SHORT, type Ending } from './exchange.ts';

const SWITCHING_PROTOCOLS = 101;
const STATUS_LINE = /^HTTP\/1\.[01] ([1-9]\d\d)/;
const STATUS_LINE_LENGTH = 'HTTP/1.1 101'.length;

/**
 * Ends the exchange of an upgrade or a CONNECT at the server's answer, however long the connection
 * then lives. That answer is written straight to the socket, so this one socket's `write` and `end`
 * are wrapped until it comes.
 */
export function watchHandshake(exchange: Ending, socket: Socket): void {
  if (socket.destroyed) {
    exchange.end(CUT_SHORT, 0);
    return;
  }
  // Written to and read from already: express-ws, for one, answers first and routes afterwards.
  if (socket.bytesWritten > 0 && socket.listenerCount('data') > 0) {
    // Once the router has had its turn.
    setImmediate(() => exchange.end(SWITCHING_PROTOCOLS, 0));
    return;
  }
  const hangUp = () => settle(CUT_SHORT);
  const restorers = (['write', 'end'] as const).map((name) => {
    const original = socket[name];
    function wrapper(this: Socket, ...args: unknown[]) {
      const text = beginningOf(args[0]);
      if (text !== '') settle(Number(STATUS_LINE.exec(text)?.[1] ?? SWITCHING_PROTOCOLS));
      return Reflect.apply(original, this, args);
    }
    socket[name] = wrapper;
    return () => {
      // If it has been wrapped again since, ours stays in the chain and passes calls on.
      if (socket[name] === wrapper) Object.assign(socket, { [name]: original });
    };
  });
  socket.on('close', hangUp);

  function settle(status: number): void {
    for (const restore of restorers) restore();
    socket.off('close', hangUp);
    exchange.end(status, 0);
  }
}

function beginningOf(chunk: unknown): string {
  if (typeof chunk === 'string') return chunk.slice(0, STATUS_LINE_LENGTH);
  if (!(chunk instanceof Uint8Array)) return '';
  return Buffer.from(chunk.subarray(0, STATUS_LINE_LENGTH)).toString('latin1');
}
