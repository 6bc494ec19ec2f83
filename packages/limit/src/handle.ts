import { isSharedArrayBuffer } from 'node:util/types';
import { mustBe } from '@tallyring/core/internal';
import type { Place } from './host/place.ts';
import type { Settings } from './options.ts';
import { LAYOUT_VERSION, type Memory } from './shm/memory.ts';
import type { Segment } from './shm/segment.ts';
import type { LimiterHandle } from './types.ts';

/** What a handle really is. */
export interface Handle extends LimiterHandle {
  readonly version: number;
  readonly id: string;
  readonly settings: Settings;
  readonly startTime: number;
  readonly injectedClock: boolean;
  /** Of this process. */
  readonly counters: Segment;
  /** The process's table, or where the host's is. */
  readonly table: Memory | Place;
}

export function openHandle(given: unknown): Handle {
  const handle = given as Partial<Handle> | null | undefined;
  if (handle?.format !== 'tallyring-limiter') {
    throw new TypeError(mustBe('handle', 'the result of limiter.share()', given));
  }
  if (handle.version !== LAYOUT_VERSION) {
    const allowed = `${LAYOUT_VERSION} (load the same tallyring release in every thread)`;
    throw new TypeError(mustBe("the handle's version", allowed, handle.version));
  }
  if (!isSharedArrayBuffer(handle.counters)) {
    const allowed = 'passed by workerData or postMessage, which keep its shared memory';
    throw new TypeError(mustBe('handle', `${allowed}; JSON and other processes do not`, given));
  }
  return handle as Handle;
}
