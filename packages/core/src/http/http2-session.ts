// Whether an HTTP/2 session ends by its client's doing. Node then closes the session's streams
// with the same calls that an app would use.
import type { Http2Session } from 'node:http2';
import { hasClientLeft } from './departure.ts';

/** Whether the client has sent a GOAWAY with an error. One without lets open streams go on. */
const GAVE_UP = Symbol('tallyring.gaveUp');

type Watched = Http2Session & { [GAVE_UP]?: boolean };

export function watchSession(session: Watched | undefined): void {
  if (session === undefined || session[GAVE_UP] !== undefined) return;
  session[GAVE_UP] = false;
  session.prependListener('goaway', (code: number) => {
    session[GAVE_UP] ||= code !== 0;
  });
}

/** `error` is what one of the session's streams is being destroyed with. */
export function hasClientLeftSession(session: Watched | undefined, error: unknown): boolean {
  if (session === undefined) return false;
  if (session[GAVE_UP]) return true;
  // Node destroys a session with this when the client breaks the protocol.
  if (session.destroyed && (error as { code?: unknown })?.code === 'ERR_HTTP2_ERROR') return true;
  try {
    return hasClientLeft(session.socket);
  } catch {
    // The session has let go of its socket.
    return true;
  }
}
