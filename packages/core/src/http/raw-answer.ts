// Reads an answer that is written straight to a socket, with no response object.
import { Buffer } from 'node:buffer';

const STATUS_LINE = /^HTTP\/1\.[01] ([1-9]\d\d)/;
const STATUS_LINE_LENGTH = 'HTTP/1.1 101'.length;

/** As much of a chunk as would hold a status. Empty for what is no chunk, such as a callback. */
export function beginningOf(chunk: unknown): string {
  if (typeof chunk === 'string') return chunk.slice(0, STATUS_LINE_LENGTH);
  if (!(chunk instanceof Uint8Array)) return '';
  return Buffer.from(chunk.subarray(0, STATUS_LINE_LENGTH)).toString('latin1');
}

export function statusIn(beginning: string): number | undefined {
  return Number(STATUS_LINE.exec(beginning)?.[1]) || undefined;
}
