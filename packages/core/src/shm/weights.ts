// Counts that decay, by which values compete for names. They only rank, so a write that is half
// done does no harm.
import { MINUTE, SECOND } from '../options/duration.ts';
import { WEIGHT } from './layout.ts';

const { time: TIME, added: ADDED, fast: FAST_COUNT, slow: SLOW_COUNT } = WEIGHT;

/** The fast count finds a newcomer within two minutes. The slow one is not moved by a short burst. */
export const [FAST, SLOW] = [0, 1];
const RATES = [30 * SECOND, 15 * MINUTE].map((halfLife) => Math.LN2 / halfLife);

/** What is left of a count of 1 after that long. */
export const decay = (speed: number, age: number): number =>
  Math.exp(-RATES[speed]! * Math.max(0, age));

/** A sum of weights. Each list has the `FAST` count and the `SLOW` one. */
export class Usage {
  readonly traffic = [0, 0];
  readonly errors = [0, 0];
  /** The start of the latest second with a completion. */
  lastUsed = -Infinity;
}

export function decayTo(floats: Float64Array, at: number, time: number): void {
  const age = time - floats[at + TIME]!;
  const added = floats[at + ADDED]!;
  floats[at + FAST_COUNT] = (floats[at + FAST_COUNT]! + added) * decay(FAST, age);
  floats[at + SLOW_COUNT] = (floats[at + SLOW_COUNT]! + added) * decay(SLOW, age);
  floats[at + ADDED] = 0;
  floats[at + TIME] = time;
}

export function addWeight(
  floats: Float64Array,
  at: number,
  isError: boolean,
  now: number,
  usage: Usage,
): void {
  const time = floats[at + TIME]!;
  if (time > usage.lastUsed) usage.lastUsed = time;
  for (let speed = FAST; speed <= SLOW; speed++) {
    const count =
      (floats[at + FAST_COUNT + speed]! + floats[at + ADDED]!) * decay(speed, now - time);
    usage.traffic[speed]! += count;
    if (isError) usage.errors[speed]! += count;
  }
}
