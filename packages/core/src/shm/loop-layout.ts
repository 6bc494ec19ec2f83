// Where a shard's event-loop history lies: a slot for each period of each tier, and then two texts for
// each slot. The texts are apart, so that a loop which is never sampled never touches them.
import { TIERS, type Tier } from '../query/reader.ts';

/** The lifetime histogram's bins, from a tenth of a millisecond to eight minutes. */
export const FIRST_DELAY_BIN = 56;
export const DELAY_BINS = 176;

/** `version` counts the texts written, and so says which of the two is current. */
export const LOOP_SLOT = {
  words: { epoch: 0, version: 1, bins: 8, size: 8 + DELAY_BINS },
  floats: { elapsed: 1, busy: 2, max: 3 },
} as const;

/** A length, and JSON. It holds about 40 routes of usual length. */
export const LOOP_TEXT_BYTES = 2048;

/** Two more than a window has: a reader's time may be behind the writer's. */
const SLOTS = TIERS.map(({ window, period }) => window / period + 2);
const FIRST_SLOTS = SLOTS.map((_, tier) => SLOTS.slice(0, tier).reduce((sum, n) => sum + n, 0));
const ALL_SLOTS = SLOTS.reduce((sum, n) => sum + n);

export function loopSlotOf({ index, period }: Tier, start: number): number {
  const slots = SLOTS[index]!;
  return FIRST_SLOTS[index]! + ((((start / period) % slots) + slots) % slots);
}

export const LOOP_TEXTS_AT = ALL_SLOTS * LOOP_SLOT.words.size * 4;
export const LOOP_BYTES = LOOP_TEXTS_AT + 2 * ALL_SLOTS * LOOP_TEXT_BYTES;
