// A day of each series in one shard. Only a series' open second is ever changed in place. Its next
// completion in a later second seals it into the log of seconds. As the first second of a minute
// expires, that whole minute is rolled up into the log of minutes, and likewise minutes into hours.
// Each seal pays for a little of that, so there is no timer and no moment at which all turn over.
//
// Assumes one writer. A period is added to the coarser level before it leaves the finer one, so it
// may be in both, and stays so if the writer dies. A reader therefore copies the finest level first,
// and leaves out whatever a coarser record covers: nothing is missed, and nothing counts twice.
import { binOf } from '../histogram/bins.ts';
import { addPacked } from '../histogram/packing.ts';
import { Period } from '../histogram/period.ts';
import { HOUR, MINUTE, periodStart, SECOND } from '../options/duration.ts';
import { TIERS, type Tier } from '../query/reader.ts';
import type { Arena } from './arena.ts';
import { chunkOf, lastOfChunk, placeInChunk } from './cells.ts';
import { recheck } from './epochs.ts';
import { Copies, HistoryLog } from './history-log.ts';
import { SERIES } from './layout.ts';
import { decayTo } from './weights.ts';

const { start: START, min: MIN, max: MAX, sum: SUM, bytes: BYTES } = SERIES.floats;
const { epoch: EPOCH, chunks: CHUNKS } = SERIES.words;

/** For each tier: its window, and a margin for reads that take a while. */
const RETENTION = [MINUTE + 10 * SECOND, HOUR + 2 * MINUTE, 24 * HOUR + 2 * MINUTE];
/** More than one, so that a backlog shrinks. */
const RETIRED_PER_APPEND = 2;

// Nothing here yields, so all shards share these.
const open = new Period();
const rolled = new Period();
const intoRolled = () => rolled;
const copies = new Copies();
const copiesEnd = new Int32Array(TIERS.length);
const coveredUntil = new Float64Array(TIERS.length);

export class History {
  readonly #arena: Arena;
  readonly #logs: readonly HistoryLog[];
  readonly #onLoss: () => void;

  /** `onLoss` hears of each period that a full shard has no room for. */
  constructor(arena: Arena, onLoss: () => void) {
    this.#arena = arena;
    this.#logs = TIERS.map((tier) => new HistoryLog(arena, tier));
    this.#onLoss = onLoss;
  }

  /** Seals the series' open second, and opens the one that begins at `start`. */
  turn(series: number, start: number, epoch: number): void {
    const sealed = this.#copyOpen(series);
    // A writer that died may have sealed it already.
    if (sealed > this.#logs[0]!.newestStart(series)) this.#append(0, series, sealed, open);

    // An exchange, not a store: the clearing must not be seen ahead of it.
    Atomics.exchange(this.#arena.words, series + EPOCH, 0);
    this.#clearBins(series);
    const { words, floats } = this.#arena;
    const at = series >> 1;
    decayTo(floats, at, start);
    floats[at + MIN] = Infinity;
    floats[at + MAX] = 0;
    floats[at + SUM] = 0;
    floats[at + BYTES] = 0;
    Atomics.store(words, series + EPOCH, epoch);
    this.#expire(0, start);
  }

  #clearBins(series: number): void {
    const arena = this.#arena;
    const last = binOf(arena.floats[(series >> 1) + MAX]!);
    for (let bin = binOf(arena.floats[(series >> 1) + MIN]!); bin <= last; ) {
      const chunk = arena.reach(arena.words[series + CHUNKS + chunkOf(bin)]!);
      const { words } = arena;
      const end = Math.min(last, lastOfChunk(bin));
      const base = chunk + placeInChunk(bin) - bin;
      if (chunk !== 0) for (; bin <= end; bin++) words[base + bin] = 0;
      bin = end + 1;
    }
  }

  #append(level: number, series: number, start: number, period: Period): void {
    try {
      this.#logs[level]!.append(series, start, period);
    } catch {
      this.#onLoss();
    }
  }

  /** Retires a few expired records, and rolls up at most one period. */
  #expire(level: number, now: number): void {
    const log = this.#logs[level]!;
    for (let retired = 0; retired < RETIRED_PER_APPEND; retired++) {
      const record = log.oldest();
      if (record === 0) return;
      const start = log.startOf(record);
      if (start + RETENTION[level]! > now) return;
      const rolledUp = this.#rollUp(level + 1, log.seriesOf(record), start);
      log.retire(record);
      if (rolledUp) {
        this.#expire(level + 1, now);
        return;
      }
    }
  }

  /** Closes that level's period around `time`. False if there is no such level, or it was closed. */
  #rollUp(level: number, series: number, time: number): boolean {
    const tier = TIERS[level];
    if (tier === undefined) return false;
    const start = periodStart(time, tier.period);
    if (start <= this.#logs[level]!.newestStart(series)) return false;
    rolled.clear();
    this.read(series, tier, start, start, intoRolled);
    if (!rolled.isEmpty()) this.#append(level, series, start, rolled);
    return true;
  }

  /** Copies the open second into `open`, and gives its start: minus infinity if it has nothing. */
  #copyOpen(series: number): number {
    const arena = this.#arena;
    const epoch = Atomics.load(arena.words, series + EPOCH);
    if (epoch === 0) return -Infinity;
    const { floats } = arena;
    const at = series >> 1;
    const start = floats[at + START]!;
    open.clear();
    open.min = floats[at + MIN]!;
    open.max = floats[at + MAX]!;
    open.sum = floats[at + SUM]!;
    open.bytes = floats[at + BYTES]!;
    const first = binOf(open.min);
    const last = binOf(open.max);
    if (first > last) return -Infinity;
    open.latencies.cover(first, last);
    const { counts, offset } = open.latencies;
    let total = 0;
    for (let bin = first; bin <= last; ) {
      const chunk = arena.reach(arena.words[series + CHUNKS + chunkOf(bin)]!);
      const { words } = arena;
      const end = Math.min(last, lastOfChunk(bin));
      const base = chunk + placeInChunk(bin) - bin;
      for (; chunk !== 0 && bin <= end; bin++) {
        const count = words[base + bin]!;
        counts[bin - offset] = count;
        total += count;
      }
      bin = end + 1;
    }
    open.count = total;
    // With another epoch it has been sealed, and the log has it.
    return total > 0 && recheck(arena.words, series + EPOCH) === epoch ? start : -Infinity;
  }

  /** See `SeriesHistory.addHistory`. */
  read(series: number, tier: Tier, from: number, to: number, target: (start: number) => Period) {
    const first = Math.ceil(from / tier.period) * tier.period;
    const until = periodStart(to, tier.period) + tier.period;
    const opened = this.#copyOpen(series);
    copies.length = 0;
    for (let level = 0; level <= tier.index; level++) {
      coveredUntil[level] =
        this.#logs[level]!.copy(series, first, until, copies) + TIERS[level]!.period;
      copiesEnd[level] = copies.length;
    }

    let covered = first;
    for (let level = tier.index; level >= 0; level--) {
      const end = copiesEnd[level]!;
      for (
        let word = level > 0 ? copiesEnd[level - 1]! : 0;
        word < end;
        word = copies.after(word)
      ) {
        const start = this.#logs[level]!.startOfCopy(copies, word);
        // Newest first, so the rest is covered too.
        if (start < covered) break;
        addPacked(copies.bytes, word * 4, target(periodStart(start, tier.period)));
      }
      covered = Math.max(covered, coveredUntil[level]!);
    }
    if (opened >= covered && opened < until) target(periodStart(opened, tier.period)).merge(open);
  }
}
