import { closeSync, constants, fstatSync, openSync, writeSync } from 'node:fs';
import { performance } from 'node:perf_hooks';
import { RETRY_MS } from '../decision.ts';
import type { Segment } from '../shm/segment.ts';
import type { Libc } from './libc.ts';

const { O_RDWR, O_APPEND, O_NOFOLLOW, O_CREAT } = constants;

const closer = new FinalizationRegistry<number>((fd) => closeSync(fd));

/**
 * A segment that processes share. It grows by appending zeros, which overwrites nothing whoever else
 * does the same, and which fails on a full disk. A sparse file would crash the process there instead.
 */
export class MappedFile implements Segment {
  readonly mapping: ArrayBuffer;
  readonly maxByteLength: number;
  readonly #fd: number;
  /** A write that fails is slow, so a full disk is not tried for each new key. */
  #retryAt = 0;

  constructor(libc: Libc, path: string, isNew: boolean, bytes: number, maxBytes = bytes) {
    this.#fd = openSync(path, O_RDWR | O_APPEND | O_NOFOLLOW | (isNew ? O_CREAT : 0), 0o600);
    closer.register(this, this.#fd);
    if (fstatSync(this.#fd).uid !== process.geteuid?.()) {
      throw new Error(`${path} belongs to another user`);
    }
    this.maxByteLength = maxBytes;
    this.grow(bytes);
    this.mapping = libc.map(this.#fd, maxBytes);
  }

  get byteLength(): number {
    const { size } = fstatSync(this.#fd);
    // A write that filled the disk may have stopped anywhere.
    return Math.min(size - (size % 8), this.maxByteLength);
  }

  grow(bytes: number): void {
    if (performance.now() < this.#retryAt) return;
    this.#retryAt = performance.now() + RETRY_MS;
    for (let size = this.byteLength; size < bytes; size = this.byteLength) {
      writeSync(this.#fd, Buffer.alloc(bytes - size));
    }
    this.#retryAt = 0;
  }
}
