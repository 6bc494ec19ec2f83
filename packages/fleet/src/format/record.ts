// A record is lines of JSON: an envelope, a head, and rows. It is trusted if its checksum is right.
import { Buffer } from 'node:buffer';
import { crc32 } from 'node:zlib';
import type { Work } from '@tallyring/core/internal';

/** A longer block is split into parts, so that sending or reading one holds up nothing. */
export const PART_BYTES = 256 * 1024;
const VERSION = 3;
const ENVELOPE_ROOM = 256;

export interface StoredRecord<Head, Row> {
  readonly name: string;
  readonly text: string;
  /** A state's. A block has 0. */
  readonly seq: number;
  readonly head: Head;
  readonly rows: readonly Row[];
}

export const lineOf = (value: unknown) => `${JSON.stringify(value)}\n`;

/** A record to be written. Its lines are bytes, outside the heap, where no collection has to copy them. */
export class Body {
  name = '';
  text: Buffer;
  readonly checksum: number;

  constructor(lines: readonly string[]) {
    const length = lines.reduce((sum, line) => sum + Buffer.byteLength(line), ENVELOPE_ROOM);
    this.text = Buffer.allocUnsafeSlow(length);
    lines.reduce((at, line) => at + this.text.write(line, at), ENVELOPE_ROOM);
    this.checksum = crc32(this.text.subarray(ENVELOPE_ROOM));
  }

  /** Adds the envelope. Call it once. */
  named(name: string, seq?: number): this {
    const line = lineOf({ format: 'tallyring', version: VERSION, name, seq, crc32: this.checksum });
    [this.name, this.text] = [name, this.text.subarray(ENVELOPE_ROOM - line.length)];
    this.text.write(line);
    return this;
  }
}

/** Frees a body's bytes now, from Node 21 on. Left to the collector, they would bring on full collections. */
export function free({ text }: { text: Uint8Array }): void {
  (text.buffer as { transfer?(length: number): unknown }).transfer?.(0);
}

/** Each part has the head and some rows. A row may be a line already, or `undefined` to end a step. */
export function* inParts(head: object, rows: Iterable<unknown>, bytes = PART_BYTES): Work<Body[]> {
  const parts: Body[] = [];
  let [lines, length] = [[lineOf(head)], 0];
  for (const row of rows) {
    yield;
    if (row === undefined) continue;
    if (length >= bytes) {
      parts.push(new Body(lines));
      [lines, length] = [[lineOf(head)], 0];
    }
    lines.push(typeof row === 'string' ? row : lineOf(row));
    length += lines.at(-1)!.length;
  }
  return lines.length > 1 ? [...parts, new Body(lines)] : parts;
}

/** `rows` is a part that `inParts` has made with this head. */
export function stateOf(name: string, seq: number, head: object, rows?: Body) {
  return { ...(rows ?? new Body([lineOf(head)])).named(name, seq), seq };
}

/** Throws the reason, as the end of a sentence about the record. */
export function* decode(name: string, text: string, expected = VERSION) {
  const lines = text.matchAll(/[^\n]*\n|[^\n]+/g);
  const first = lines.next().value?.[0] ?? '';
  if (!/^\{"format":"tallyring",.*\}\n$/.test(first)) {
    throw new Error('it is not a tallyring record, or is truncated');
  }
  const { version, seq = 0, ...envelope } = JSON.parse(first);
  if (version !== expected) {
    throw new Error(`its format is version ${version}; this release reads ${expected} there`);
  }
  if (envelope.name !== name) throw new Error('it was written under another name');
  if (envelope.crc32 !== crc32(text.slice(first.length))) {
    throw new Error('it is truncated or damaged: its checksum is wrong');
  }
  const head: unknown = JSON.parse(lines.next().value?.[0] ?? '');
  const rows: unknown[] = [];
  for (const [line] of lines) yield void rows.push(JSON.parse(line));
  return { name, text, seq: seq as number, head, rows };
}
