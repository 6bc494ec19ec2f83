// What an HTTP/1 response has told its client. `getHeader` does not see what was given only to
// `writeHead`, so headers are read from the text that Node sends.
import type { ServerResponse } from 'node:http';

export type Http1Response = ServerResponse & {
  /** The status line and the headers, once they are fixed. */
  _header?: string | null;
  _headerSent?: boolean;
  _sent100?: boolean;
  _keepAliveTimeout?: number;
  _hasBody?: boolean;
  _contentLength?: number | null;
  /** How much has been written to the response and not yet to its socket. */
  outputSize?: number;
};

const ZERO = '0'.charCodeAt(0);
const STATUS_AT = 'HTTP/1.1 '.length;
const CONTENT_LENGTH = /\r\ncontent-length: *(\d+)/i;
const EVENT_STREAM = /\r\ncontent-type:[ \t]*text\/event-stream[ \t]*[;\r]/i;

/** From the status line, because `statusCode` can still be set after that has gone. */
export function statusSent({ _header: head, statusCode, statusMessage }: Http1Response): number {
  // Reading the line copies all the headers. Node sets the message as it writes the line.
  if (statusCode === 200 && statusMessage === 'OK') return statusCode;
  if (typeof head !== 'string' || !head.startsWith('HTTP/')) return statusCode;
  const digit = (index: number) => head.charCodeAt(STATUS_AT + index) - ZERO;
  return digit(0) * 100 + digit(1) * 10 + digit(2);
}

/** Most responses have a length, which spares them the look at their headers. */
export function isEventStream(response: Http1Response): boolean {
  return typeof response._contentLength !== 'number' && EVENT_STREAM.test(response._header ?? '');
}

/** A client that has the whole declared length need not wait for `end()`, and nginx does not. */
export function isWhole(response: Http1Response, bytes: number): boolean {
  if (response._hasBody === false || (response.writableEnded && !response.outputSize)) return true;
  return bytes >= declaredLength(response);
}

/** Whether a body of that size leaves its client waiting for the rest of the declared length. */
export function isShort(response: Http1Response, bytes: number): boolean {
  if (!(bytes < (response._contentLength ?? 0))) return false;
  return (
    response._hasBody === true && !response.chunkedEncoding && bytes < declaredLength(response)
  );
}

/** `NaN` if there is none. */
function declaredLength(response: Http1Response): number {
  return Number(CONTENT_LENGTH.exec(response._header ?? '')?.[1]);
}
