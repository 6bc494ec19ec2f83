import { Buffer } from 'node:buffer';

/** Removes the rows that would take a JSON list past `maxBytes`, and gives them. */
export function cutToFit<Row>(rows: Row[], maxBytes: number): Row[] {
  let bytes = 0;
  const cut = rows.findIndex((row) => {
    bytes += Buffer.byteLength(JSON.stringify(row)) + 1;
    return bytes > maxBytes;
  });
  return cut < 0 ? [] : rows.splice(cut);
}
