import { existsSync, openSync, readSync } from 'node:fs';

const SCHEDSTAT = '/proc/thread-self/schedstat';

/** Gives a function for the milliseconds that this thread has waited for a core. Only Linux tells; elsewhere it is 0. */
export function coreWait() {
  if (!existsSync(SCHEDSTAT)) return () => 0;
  const [file, bytes] = [openSync(SCHEDSTAT), Buffer.alloc(128)];
  return () => bytes.toString('latin1', 0, readSync(file, bytes, 0, 128, 0)).split(' ')[1] / 1e6;
}

/** A round that times `loop(calls)` and gives nanoseconds a call. */
export function timePerCall(calls, loop) {
  return () => {
    const started = performance.now();
    loop(calls);
    return ((performance.now() - started) * 1e6) / calls;
  };
}

/** Resident bytes once the garbage is gone. */
export function residentBytes() {
  globalThis.gc();
  return process.memoryUsage.rss();
}

/** The bytes that the heap's objects and their unshared buffers hold once the garbage is gone. */
export function heapBytes() {
  // Twice, because buffers are freed after the collection that finds them dead.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const PAGE_WORDS = 1024;

/** The bytes in a tally's pages of shared memory that hold anything. Unlike the resident set, it is exact. */
export function sharedBytes(tally) {
  let pages = 0;
  for (const buffer of Object.values(tally.share()).flat()) {
    if (!(buffer instanceof SharedArrayBuffer)) continue;
    const words = new Int32Array(buffer, 0, buffer.byteLength >> 2);
    for (let at = 0; at < words.length; at += PAGE_WORDS) {
      if (words.subarray(at, at + PAGE_WORDS).some((word) => word !== 0)) pages++;
    }
  }
  return pages * PAGE_WORDS * 4;
}
