// A record is lines of JSON: an envelope, a head, and rows.
import { Buffer } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { runPaced, type Work } from '@tallyring/core/internal';
import { eachPaced } from '@tallyring/core/internal/query';
import type { Check } from './checks.ts';

/** Longer records are split where they can be, so that sending one holds up nothing. */
export const RECORD_LENGTH = 256 * 1024;
const NEWLINE = 10;

export interface StoredRecord<Head, Row> {
  readonly head: Head;
  readonly rows: readonly Row[];
}

/** One kind of record. */
export interface Schema<Head, Row> {
  readonly version: number;
  readonly isHead: Check;
  isRow(row: unknown, head: Head): row is Row;
}

/** Gathers the rows of a record in format 2, outside the heap, so that no collection has to copy them. */
export class Draft {
  /** In bytes. */
  length = 0;
  #bytes = Buffer.allocUnsafeSlow(1024);

  add(row: readonly unknown[]): void {
    const line = JSON.stringify(row);
    // No code unit takes more than three bytes.
    this.#reserve(3 * line.length + 1);
    this.length += this.#bytes.write(line, this.length);
    this.#bytes[this.length++] = NEWLINE;
  }

  #reserve(more: number): void {
    const needed = this.length + more;
    if (needed > this.#bytes.length)
      this.#bytes = Buffer.concat([this.#bytes], Math.ceil(1.5 * needed));
  }

  clear(): this {
    this.length = 0;
    return this;
  }

  /** The record, which is valid until the draft is cleared. */
  finish(name: string, head: object): Buffer {
    const headLine = `${JSON.stringify(head)}\n`;
    const rows = this.#bytes.subarray(0, this.length);
    const checksum = crc32(rows, crc32(headLine));
    const envelope = JSON.stringify({ format: 'tallyring', version: 2, name, crc32: checksum });
    const start = Buffer.from(`${envelope}\n${headLine}`);
    this.#reserve(start.length);
    this.#bytes.copyWithin(start.length, 0, this.length).set(start);
    return this.#bytes.subarray(0, start.length + this.length);
  }
}

export async function encode(name: string, head: object, rows: Iterable<readonly unknown[]>) {
  const draft = new Draft();
  await eachPaced(rows, (row) => draft.add(row));
  return draft.finish(name, head);
}

function parse(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function* linesOf(text: string): Generator<string, undefined> {
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    yield text.slice(start, end);
    start = end;
  }
}

/** Rejects with the reason, as the end of a sentence about the record. */
export function decode<Head, Row>(name: string, text: string, schema: Schema<Head, Row>) {
  function* read(): Work<StoredRecord<Head, Row>> {
    const lines = linesOf(text);
    const first = lines.next().value ?? '';
    const { format, version, ...envelope } = Object(parse(first));
    if (format !== 'tallyring' || !Number.isInteger(version)) {
      throw new Error('it is not a tallyring record, or is truncated');
    }
    if (version !== schema.version) {
      throw new Error(
        `its format is version ${version}; this release reads ${schema.version} there`,
      );
    }
    if (envelope.name !== name) throw new Error('it was written under another name');
    if (envelope.crc32 !== crc32(text.slice(first.length))) {
      throw new Error('it is truncated or damaged: its checksum is wrong');
    }
    const head = parse(lines.next().value ?? '') as Head;
    if (!schema.isHead(head)) throw new Error('line 2 is not a valid head');
    const rows: Row[] = [];
    for (const line of lines) {
      const row = parse(line);
      if (!schema.isRow(row, head)) throw new Error(`line ${rows.length + 3} is not a valid row`);
      rows.push(row);
      yield;
    }
    return { head, rows };
  }
  return runPaced(read());
}
