// A record is lines of JSON: an envelope, a head, and rows that add up.
import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { eachPaced } from '../pacing.ts';
import { isRow, type Row } from './schema.ts';

const VERSION = 1;

export interface StoredRecord<Head> {
  readonly head: Head;
  readonly rows: readonly Row[];
}

/** The same arguments always give the same text, which is how a store knows a repeated write. */
export async function encode(name: string, head: object, rows: Iterable<Row>): Promise<string> {
  const lines: string[] = [];
  let checksum = 0;
  function addLine(value: object): void {
    const line = `${JSON.stringify(value)}\n`;
    checksum = crc32(line, checksum);
    lines.push(line);
  }
  addLine(head);
  await eachPaced(rows, addLine);
  const envelope = { format: 'tallyring', version: VERSION, name, crc32: checksum };
  const text = [`${JSON.stringify(envelope)}\n`, ...lines].join('');
  // Joining megabytes takes a turn, and sending them another.
  await setImmediate();
  return text;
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
export async function decode<Head>(
  name: string,
  text: string,
  isHead: (head: unknown) => head is Head,
): Promise<StoredRecord<Head>> {
  const lines = linesOf(text);
  const first = lines.next().value ?? '';
  const envelope = Object(parse(first));
  if (envelope.format !== 'tallyring' || !Number.isInteger(envelope.version)) {
    throw new Error('it is not a tallyring record, or is truncated');
  }
  if (envelope.version !== VERSION) {
    throw new Error(`its format is version ${envelope.version}; this release reads ${VERSION}`);
  }
  if (envelope.name !== name) throw new Error('it was written under another name');
  if (envelope.crc32 !== crc32(text.slice(first.length))) {
    throw new Error('it is truncated or damaged: its checksum is wrong');
  }
  const head = parse(lines.next().value ?? '');
  if (!isHead(head)) throw new Error('line 2 is not a valid head');
  const rows: Row[] = [];
  await eachPaced(lines, (line) => {
    const row = parse(line);
    if (!isRow(row)) throw new Error(`line ${rows.length + 3} is not a valid row`);
    rows.push(row);
  });
  return { head, rows };
}
