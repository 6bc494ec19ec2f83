// A full collection that finds no pending tick makes `process.nextTick` several times slower for
// good, some 3 µs a request. It falls on one process and spares the next, so all keep a tick alive.
import { executionAsyncResource } from 'node:async_hooks';

process.nextTick(() => {
  globalThis.keptTick = executionAsyncResource();
});
