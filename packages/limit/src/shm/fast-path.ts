// The usual call: the entry is the key's, no slice has ended since its block was written, and the
// cost fits. This does what `History` would, in one function and with no state between the steps,
// because V8 allocates each float that crosses a call which it has not inlined.
// biome-ignore-all lint/style/noNonNullAssertion: each index is within its typed array
import type { SteadyClock } from '@tallyring/core/internal';
import { counted } from '../admission.ts';
import type { Call } from '../call.ts';
import { SLICES, stricter } from '../decision.ts';
import type { Policies } from '../options.ts';
import type { Decision } from '../types.ts';
import type { CellMemory } from './cells.ts';
import type { Fingerprint } from './fingerprint.ts';
import {
  AGE_BITS,
  AGE_MASK,
  CHECK,
  HASH,
  MAX_RECENT,
  msUntilBack,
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

export function fastPath(
  memory: CellMemory,
  policies: Policies,
  clock: SteadyClock,
  slackMs: number,
): FastPath {
  const { blockWords } = memory;
  const cells = new Region(memory.cells);
  const blocks = new Region(memory.blocks);

  return (entry, key, { spend, limits }) => {
    cells.reach(2 * entry + 2);
    const version = Atomics.load(cells.words, 2 * entry);
    const value = cells.words[2 * entry + 1]!;
    const offset = (value >>> RECENT_BITS) * blockWords;
    blocks.reach(offset + blockWords);
    const { words } = blocks;
    if (words[offset + HASH] !== key.hash || words[offset + CHECK] !== key.check) return undefined;
    const recent = ((version - value) & MAX_RECENT) + spend;
    if (spend === 0 || recent > MAX_RECENT) return undefined;

    const time = blocks.floats[(offset + TIME) >> 1]!;
    const now = clock.origin + clock.read();
    let decision: Decision | undefined;
    for (let index = 0; index < policies.length; index++) {
      const policy = policies[index]!;
      const limit = limits === undefined ? policy.limit : limits[index]!;
      const at = offset + POLICY_WORDS * index;
      const remaining = limit - words[at + NEWEST - SLICES]! - recent;
      const slice = sliceOf(time, policy.windowMs);
      if (remaining < 0 || now * SLICES >= (slice + 1) * policy.windowMs) return undefined;
      const oldest = slice - (words[at + OLDEST]! & AGE_MASK);
      const resetMs = msUntilBack(oldest, policy.windowMs, now) + slackMs;
      const own = {
        allowed: true,
        policy: policy.name,
        limit,
        remaining,
        resetMs,
        retryAfterMs: 0,
      };
      decision = decision === undefined ? own : stricter(decision, own);
    }
    const epoch = words[offset + OLDEST]! >>> AGE_BITS;
    const found = Atomics.compareExchange(cells.words, 2 * entry, version, (version + spend) | 0);
    return found === version ? counted(decision!, spend, time, epoch) : undefined;
  };
}
