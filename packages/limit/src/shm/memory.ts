import { randomFillSync } from 'node:crypto';
import type { Settings } from '../options.ts';
import { allocateCells, type CellMemory } from './cells.ts';
import { SEED_WORDS } from './fingerprint.ts';
import { allocateHints } from './hints.ts';
import { historyWords } from './history-layout.ts';
import { allocateIndex } from './key-index.ts';
import { type Allocator, inProcess, type Segment } from './segment.ts';
import { allocateExpiry, type ExpiryMemory, FIRST_OWN } from './vacancies.ts';

/** Raise it with any change to what the segments hold. Users keep them on disk: see docs/formats.md. */
export const LAYOUT_VERSION = 2;

/** All that a table is. */
export interface Memory {
  readonly settings: Settings;
  readonly injectedClock: boolean;
  readonly seed: Int32Array;
  readonly index: CellMemory;
  readonly hints: Segment;
  readonly entries: CellMemory;
  readonly expiry: ExpiryMemory;
}

export function newSeed(): Int32Array {
  return randomFillSync(new Int32Array(SEED_WORDS));
}

export function layOut(
  make: Allocator,
  { settings, injectedClock, seed }: Pick<Memory, 'settings' | 'injectedClock' | 'seed'>,
): Memory {
  const { policies, maxKeys } = settings;
  return {
    settings,
    injectedClock,
    seed,
    index: allocateIndex(make, maxKeys),
    hints: allocateHints(make, maxKeys),
    entries: allocateCells(make, 'entry', {
      cells: FIRST_OWN,
      maxCells: FIRST_OWN + maxKeys,
      blockWords: historyWords(policies),
    }),
    expiry: allocateExpiry(make, maxKeys),
  };
}

/** A table for the threads of this process. */
export function allocate(settings: Settings, injectedClock: boolean): Memory {
  try {
    return layOut(inProcess, { settings, injectedClock, seed: newSeed() });
  } catch (cause) {
    throw new RangeError(noAddressSpace(settings), { cause });
  }
}

export function noAddressSpace({ maxKeys }: Settings): string {
  return (
    `A limiter reserves address space for maxKeys (${maxKeys}), and this process has no room for ` +
    'that, as under ulimit -v. Lower maxKeys'
  );
}
