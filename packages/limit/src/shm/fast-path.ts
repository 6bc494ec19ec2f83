// The usual call: the entry is the key's, no slice has ended since its block was written, and the
// cost fits. This does what `History` would, in one function and with no state between the steps,
// because V8 allocates each float that crosses a call which it has not inlined.
// biome-ignore-all lint/style/noNonNullAssertion: each index is within its typed array
import type { SteadyClock } from '@tallyring/core/internal';
import { counted } from '../admission.ts';
import type { Call } from '../call.ts';
import { SLICES } from '../decision.ts';
import type { Policies } from '../options.ts';
import type { Decision } from '../types.ts';
import type { CellMemory } from './cells.ts';
import type { Fingerprint } from './fingerprint.ts';
import {
  AGE_BITS,
  AGE_MASK,
  AGES,
  CHECK,
  HASH,
  MAX_RECENT,
  NEWEST,
  OLDEST,
  POLICY_WORDS,
  RECENT_BITS,
  sliceOf,
  TIME,
} from './history-layout.ts';
import { Region } from './region.ts';

/** Gives the admission, or nothing if the call needs the full path. */
export type FastPath = (entry: number, key: Fingerprint, call: Call) => Decision | undefined;

/** A stretch in which no policy's slice ends. All but `time` are in thirtieths of a millisecond. */
class Stretch {
  readonly time: number;
  readonly from: number;
  readonly until: number;
  /** For each policy, when a cost of this stretch comes back. */
  readonly back: Float64Array;

  constructor(policies: Policies, time: number) {
    const after = (slices: number) =>
      policies.map(({ windowMs }) => (sliceOf(time, windowMs) + slices) * windowMs);
    this.time = time;
    this.from = Math.max(...after(0));
    this.until = Math.min(...after(1));
    this.back = Float64Array.from(after(AGES));
  }
}

export function fastPath(
  memory: CellMemory,
  policies: Policies,
  clock: SteadyClock,
  slackMs: number,
): FastPath {
  const { blockWords } = memory;
  const cells = new Region(memory.cells);
  const blocks = new Region(memory.blocks);
  const count = policies.length;
  let stretch = new Stretch(policies, clock.origin + clock.read());

  return (entry, key, { spend, limits }) => {
    cells.reach(2 * entry + 2);
    const cell = cells.words;
    const version = Atomics.load(cell, 2 * entry);
    const value = cell[2 * entry + 1]!;
    const offset = (value >>> RECENT_BITS) * blockWords;
    blocks.reach(offset + blockWords);
    const { words } = blocks;
    if (words[offset + HASH] !== key.hash || words[offset + CHECK] !== key.check) return undefined;
    const recent = ((version - value) & MAX_RECENT) + spend;
    if (spend === 0 || recent > MAX_RECENT) return undefined;

    const written = blocks.floats[(offset + TIME) >> 1]! * SLICES;
    const time = clock.origin + clock.read();
    const now = time * SLICES;
    if (now >= stretch.until) stretch = new Stretch(policies, time);
    if (written < stretch.from || written >= stretch.until) return undefined;

    // The policy with the least left, as `stricter` would choose.
    let policy = policies[0];
    let limit = 0;
    let remaining = 0;
    let resetMs = 0;
    for (let index = 0; index < count; index++) {
      const own = policies[index]!;
      const ownLimit = limits === undefined ? own.limit : limits[index]!;
      const at = offset + POLICY_WORDS * index;
      const left = ownLimit - words[at + NEWEST - SLICES]! - recent;
      if (index > 0 && left > remaining) continue;
      const back = stretch.back[index]! - (words[at + OLDEST]! & AGE_MASK) * own.windowMs;
      const ownResetMs = Math.ceil((back - now) / SLICES) + slackMs;
      if (index > 0 && left === remaining && ownResetMs <= resetMs) continue;
      policy = own;
      limit = ownLimit;
      remaining = left;
      resetMs = ownResetMs;
    }
    if (remaining < 0) return undefined;
    const epoch = words[offset + OLDEST]! >>> AGE_BITS;
    if (Atomics.compareExchange(cell, 2 * entry, version, (version + spend) | 0) !== version) {
      return undefined;
    }
    const decision = {
      allowed: true,
      policy: policy.name,
      limit,
      remaining,
      resetMs,
      retryAfterMs: 0,
    };
    return counted(decision, spend, stretch, epoch);
  };
}
