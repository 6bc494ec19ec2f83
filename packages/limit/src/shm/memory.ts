import { randomFillSync } from 'node:crypto';
import { isSharedArrayBuffer } from 'node:util/types';
import { epochNow, mustBe, type SteadyClock } from '@tallyring/core/internal';
import type { Settings } from '../options.ts';
import type { LimiterHandle } from '../types.ts';
import { allocateCells, type CellMemory } from './cells.ts';
import { allocateCounters } from './counters.ts';
import { SEED_WORDS } from './fingerprint.ts';
import { allocateHints } from './hints.ts';
import { historyWords } from './history-layout.ts';
import { allocateIndex } from './key-index.ts';
import { allocateExpiry, type ExpiryMemory } from './vacancies.ts';

/** Raise it with any change to what the buffers hold. */
const LAYOUT_VERSION = 1;

/** What a handle really is. */
export interface Memory extends LimiterHandle {
  readonly version: number;
  readonly settings: Settings;
  readonly startTime: number;
  readonly injectedClock: boolean;
  readonly seed: Int32Array;
  readonly counters: SharedArrayBuffer;
  readonly index: CellMemory;
  readonly hints: SharedArrayBuffer;
  readonly entries: CellMemory;
  readonly expiry: ExpiryMemory;
}

export function allocate(settings: Settings, clock: SteadyClock, injectedClock: boolean): Memory {
  const { policies, maxKeys } = settings;
  try {
    return {
      format: 'tallyring-limiter',
      version: LAYOUT_VERSION,
      settings,
      startTime: epochNow(clock),
      injectedClock,
      seed: randomFillSync(new Int32Array(SEED_WORDS)),
      counters: allocateCounters(policies),
      index: allocateIndex(maxKeys),
      hints: allocateHints(maxKeys),
      entries: allocateCells(maxKeys, historyWords(policies)),
      expiry: allocateExpiry(maxKeys),
    };
  } catch (cause) {
    throw new RangeError(
      `A limiter reserves address space for maxKeys (${maxKeys}), and this process has no room for ` +
        'that, as under ulimit -v. Lower maxKeys',
      { cause },
    );
  }
}

export function openHandle(handle: unknown): Memory {
  const memory = handle as Partial<Memory> | null | undefined;
  if (memory?.format !== 'tallyring-limiter') {
    throw new TypeError(mustBe('handle', 'the result of limiter.share()', handle));
  }
  if (memory.version !== LAYOUT_VERSION) {
    const allowed = `${LAYOUT_VERSION} (load the same tallyring release in every thread)`;
    throw new TypeError(mustBe("the handle's version", allowed, memory.version));
  }
  if (!isSharedArrayBuffer(memory.counters)) {
    const allowed = 'passed by workerData or postMessage, which keep its shared memory';
    throw new TypeError(mustBe('handle', `${allowed}; JSON and other processes do not`, handle));
  }
  return memory as Memory;
}
