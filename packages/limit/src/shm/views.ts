// Every typed view of shared memory is made here, so that a test can stop a thread at each access.
// Each has a fixed length, because a view that tracks a growing buffer is 15 to 50 times slower.
import type { Segment } from './segment.ts';

const bufferOf = (segment: Segment) => segment.mapping ?? (segment as SharedArrayBuffer);

export function wordsOf(segment: Segment, bytes = segment.byteLength): Int32Array {
  return new Int32Array(bufferOf(segment), 0, bytes / 4);
}

export function floatsOf(segment: Segment, bytes = segment.byteLength): Float64Array {
  return new Float64Array(bufferOf(segment), 0, bytes / 8);
}

export function longsOf(segment: Segment, bytes = segment.byteLength): BigInt64Array {
  return new BigInt64Array(bufferOf(segment), 0, bytes / 8);
}
