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
