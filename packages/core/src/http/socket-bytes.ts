// How much a socket has written. `bytesWritten` alone includes what is only queued, and is slow.
import type { Socket } from 'node:net';

interface Handle {
  readonly bytesWritten: number;
  readonly writeQueueSize: number;
  /** The TCP handle under a TLS one. */
  readonly _parent?: Handle;
}

const handleOf = (socket: Socket) => (socket as { _handle?: Handle | null })._handle;

/** Everything that the socket has been given, sent or not. 0 for a stand-in that does not count. */
export function bytesAccepted(socket: Socket): number {
  // Not `writableLength`, whose getter serves every kind of stream and so is slow.
  const queued = (socket as { _writableState?: { length: number } })._writableState?.length;
  const dispatched = queued === 0 ? handleOf(socket)?.bytesWritten : undefined;
  return dispatched ?? socket.bytesWritten ?? 0;
}

/** What has gone to the operating system. Under TLS it is within the cipher's overhead of that. */
export function bytesSent(socket: Socket): number {
  const handle = handleOf(socket);
  if (!handle) return bytesAccepted(socket) - socket.writableLength;
  const tcp = handle._parent ?? handle;
  const queued = tcp.writeQueueSize || 0;
  if (queued === 0) return handle.bytesWritten;
  return Math.min(handle.bytesWritten - 1, tcp.bytesWritten - queued);
}
