// Whether a connection ends by its client's doing. If not, the server broke it off.
import { executionAsyncId } from 'node:async_hooks';
import type { Socket } from 'node:net';

type Failure = Partial<NodeJS.ErrnoException> | null | undefined;

interface Internals {
  readonly _readableState?: { readonly ended: boolean };
  readonly _handle?: { getAsyncId?(): number } | null;
}

/** Ask just before the socket's `end` or `destroy` runs, with the error that `destroy` is given. */
export function isClientLeaving(socket: Socket, error?: unknown): boolean {
  // Until it is destroyed, a socket has an error only if a write has failed.
  if (hasSentFin(socket) || socket.errored) return true;
  if ((error as Failure)?.syscall !== 'read') return isGarbled(error as Failure);
  // An upstream's reset, which the app passes on, looks the same. Ours comes in our own callback.
  const id = (socket as Internals)._handle?.getAsyncId?.();
  return id === undefined || id === executionAsyncId();
}

/** Judges by what is left on a socket that was not watched. `appError` is known to be the app's. */
export function hasClientLeft(socket: Socket, appError?: unknown): boolean {
  if (hasSentFin(socket)) return true;
  const error: Failure = socket.errored;
  if (error === appError) return false;
  return error?.syscall === 'read' || error?.syscall === 'write' || isGarbled(error);
}

/** `readableEnded` stays false while anything is unread. */
const hasSentFin = (socket: Socket) => (socket as Internals)._readableState?.ended === true;

/** A client that stops speaking HTTP or TLS has as good as left, and is no fault of the server. */
function isGarbled(error: Failure): boolean {
  const code = error?.code;
  return typeof code === 'string' && (code.startsWith('HPE_') || code.startsWith('ERR_SSL_'));
}
