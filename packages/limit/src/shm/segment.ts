/** Memory that every user of a limiter sees. A `SharedArrayBuffer` is one, and so is a mapped file. */
export interface Segment {
  /** How much of it may be used now. */
  readonly byteLength: number;
  readonly maxByteLength: number;
  /** If there is no room, it throws or stays as it is. */
  grow(bytes: number): void;
  /** What views are made on, if that is not the segment itself. */
  readonly mapping?: ArrayBuffer;
}

/** Gives the named segment, of zeros if it is new. Beyond `bytes` it takes address space only. */
export type Allocator = (name: string, bytes: number, maxBytes?: number) => Segment;

export const inProcess: Allocator = (_name, bytes, maxByteLength) =>
  new SharedArrayBuffer(bytes, maxByteLength === undefined ? undefined : { maxByteLength });
