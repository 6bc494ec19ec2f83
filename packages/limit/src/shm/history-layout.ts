// What one key has used. A history is a block:
//
//   hash, check   the key's fingerprint
//   time          of the admission that wrote the block, as a 64-bit float, so it never wraps
//   then for each policy:
//   oldest        in the low bits, the age of the oldest slice that holds any cost. Above them, the
//                 epoch: a random number that changes when the history begins anew, as after a reset
//   sums          31, from age 30 down to 0: the cost in the slice of `time` and the `age` slices
//                 before it. They stop at `MAX_USED`, so none wraps either.
//
// An entry's value is its block and, in the low bits, the version with which that was published. A
// small cost in the same slices only raises the version, so the difference is the cost added since.
import { SLICES } from '../decision.ts';
import type { Policies } from '../options.ts';

export const HASH = 0;
export const CHECK = 1;
export const TIME = 2;
export const AGES = SLICES + 1;
// These two are of the first policy. The sum of an age is at `NEWEST - age`, so that all that a
// usual call reads lies together at the start of the block.
export const OLDEST = 4;
export const NEWEST = OLDEST + AGES;
export const POLICY_WORDS = 1 + AGES;

export const AGE_BITS = 5;
export const AGE_MASK = 2 ** AGE_BITS - 1;

export const RECENT_BITS = 8;
export const MAX_RECENT = 2 ** RECENT_BITS - 1;

/** Even, so that `time` is aligned. */
export function historyWords(policies: Policies): number {
  return OLDEST + POLICY_WORDS * policies.length;
}

export function sliceOf(time: number, windowMs: number): number {
  return Math.floor((time * SLICES) / windowMs);
}

export function msUntilBack(slice: number, windowMs: number, now: number): number {
  return Math.ceil(((slice + AGES) * windowMs - now * SLICES) / SLICES);
}
