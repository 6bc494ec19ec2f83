// What an HTTP/2 stream has told its client.
import type { OutgoingHttpHeaders, ServerHttp2Stream } from 'node:http2';

const EVENT_STREAM = /^\s*text\/event-stream\s*(;|$)/i;
const EVENT_STREAM_LENGTH = 'text/event-stream'.length;

export const statusSent = (stream: ServerHttp2Stream) => Number(stream.sentHeaders[':status']);

export function isEventStream({ sentHeaders }: ServerHttp2Stream): boolean {
  if (sentHeaders['content-length'] !== undefined) return false;
  const type = String(headerOf(sentHeaders, 'content-type'));
  if (type.length < EVENT_STREAM_LENGTH || !EVENT_STREAM.test(type)) return false;
  return headerOf(sentHeaders, 'content-length') === undefined;
}

/** The size of the body that the headers promise, or 0. */
export function declaredLength(stream: ServerHttp2Stream, method: string | undefined): number {
  const status = statusSent(stream);
  if (method === 'HEAD' || status === 204 || status === 205 || status === 304) return 0;
  return Number(headerOf(stream.sentHeaders, 'content-length')) || 0;
}

/** A bare stream keeps the names as the app spelled them. */
function headerOf(headers: OutgoingHttpHeaders, name: string): unknown {
  const value = headers[name];
  if (value !== undefined) return value;
  for (const key in headers) {
    if (key.length === name.length && key.toLowerCase() === name) return headers[key];
  }
  return undefined;
}

/** Node ends such a stream before it begins to send the file. */
export const sendsFile = (stream: ServerHttp2Stream) => stream._final === null;

let handleKey: symbol | undefined;

/** How much of the body has been handed on. Known only until the stream is destroyed. */
export function bytesWritten(stream: ServerHttp2Stream): number | undefined {
  handleKey ??= Object.getOwnPropertySymbols(stream).find((key) => key.description === 'kHandle');
  const fields = stream as unknown as Record<symbol, { bytesWritten?: number } | undefined>;
  return handleKey && fields[handleKey]?.bytesWritten;
}
