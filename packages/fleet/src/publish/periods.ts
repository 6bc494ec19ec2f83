// One period of a tally as the rows of a block. Each generator yields `undefined` between pieces of work.
import { isError, MINUTE, OTHER, periodStart } from '@tallyring/core/internal';
import type { KeySlice, LoopPeriod, Reader, Series } from '@tallyring/core/internal/query';
import {
  eachSlot,
  KEY_WINDOWS,
  mergeKeySlices,
  Period,
  TIERS,
} from '@tallyring/core/internal/query';
import { Sum } from '../figures/sum.ts';
import type { BlockRow, Track } from '../format/blocks.ts';
import { packPeriod, seriesKey, storedKey, toSteps } from '../format/encodings.ts';
import type { Presence } from '../format/state.ts';

/** As many as one shard keeps, so a member's summary is as good as a shard's. */
const KEYS = 512;
/** The loop's milliseconds, which are rounded to keep rows short. */
const AMOUNTS = ['elapsed', 'busy', 'max', 'sampled'] as const;

/** One round of publishing. `offset` is the store's time less the tally's. */
export interface Round {
  readonly seq: number;
  readonly now: number;
  readonly offset: number;
  /** What it is to write, and the blocks that its state lists no longer. */
  readonly blocks: { name: string; text: Uint8Array }[];
  readonly unlisted: string[];
}

type Rows = Generator<BlockRow | undefined>;

/** Nothing yields while it is in use. */
const period = new Period();

const keys = new WeakMap<Series, string>();

export function keyOf(series: Series): string {
  if (!keys.has(series)) keys.set(series, seriesKey(series.name));
  return keys.get(series)!;
}

export class PeriodReader {
  readonly #reader: Reader;
  /** Tells this tally's threads from those of others. */
  readonly #source: string;
  /** The tally's completions in each second that has been read. */
  readonly #seconds = new Map<number, { all: Period; errors: number }>();
  /** They are read up to the present, and so only once for all of a round's blocks of one track. */
  #loops = { readBy: '', periods: [] as LoopPeriod[] };

  constructor(reader: Reader, source: string) {
    this.#reader = reader;
    this.#source = source;
  }

  /** The count, errors and p99 of the last minute. */
  minute(now: number): Presence['minute'] {
    let errors = 0;
    period.clear();
    for (const [start, second] of this.#seconds) {
      if (start <= now - MINUTE && this.#seconds.delete(start)) continue;
      period.merge(second.all);
      errors += second.errors;
    }
    const { p99 } = period.latency(MINUTE);
    return [period.count, errors, p99 && Number(p99.toPrecision(4))];
  }

  *arrivals(track: Track, start: number, { seq, now, offset }: Round): Rows {
    const [sum, tier] = [new Sum(track.level), TIERS[track.level]!];
    for (const log of this.#reader.arrivalLogs()) {
      // A shard that no longer has the period slot by slot still has its sum.
      const level = track.level + Number(log.rings[track.level]!.run().since > start);
      const pairs: number[] = [];
      eachSlot(log, level, start, Math.min(now, start + track.period - 1), (time, count) => {
        if (count > 0) pairs.push(time + offset, count);
      });
      yield void sum.add(['arrivals', log.rings[level]!.resolution, toSteps(pairs)]);
    }
    yield* sum.rows();
    const readBy = `${seq} ${track.name}`;
    if (this.#loops.readBy !== readBy) {
      const from = Math.max(start, periodStart(now - tier.window, tier.period));
      this.#loops = { readBy, periods: [...this.#reader.loopPeriods(tier, from, now)] };
    }
    for (const { start: own, thread, ...loop } of this.#loops.periods) {
      if (own !== start) continue;
      for (const name of AMOUNTS) loop[name] = Number(loop[name].toFixed(2));
      yield ['loop', { thread: `${this.#source}.${thread}`, ...loop }];
    }
  }

  *completions({ level }: Track, start: number): Rows {
    const all = this.#reader.series();
    const second = { all: new Period(), errors: 0 };
    /** The route, and the labels, that are `(other)` in any series with completions here. */
    const hidden = new Set<string>();
    for (const series of all) {
      yield;
      period.clear();
      series.addHistory(TIERS[level]!, start, start, () => period);
      if (period.isEmpty()) continue;
      const { route, status, labels } = series.name;
      if (route === OTHER) hidden.add('route');
      for (const label in labels) if (labels[label] === OTHER) hidden.add(label);
      if (level === 0) second.all.merge(period);
      if (isError(status)) second.errors += period.count;
      yield ['period', keyOf(series), packPeriod(period)];
    }
    if (level === 0) this.#seconds.set(start, second);
    for (const part of hidden) {
      const values = new Set(all.map(({ name }) => name.labels[part] ?? name.route));
      for (const value of values) {
        if (this.#reader.lastHidden(part, value) >= start) values.delete(value);
        yield;
      }
      yield ['whole', part, [...values]];
    }
  }

  *keys({ level }: Track, start: number): Rows {
    const shards: KeySlice[] = [];
    for (const slice of this.#reader.keySlices(KEY_WINDOWS[level]!, start, start)) {
      yield void shards.push(slice);
    }
    const { floor, keys } = mergeKeySlices(shards);
    // The heaviest key that is left out bounds all the others that are.
    const bound = Math.max(floor, keys[KEYS]?.count ?? 0);
    if (keys.length > 0) yield ['keys', bound, keys.slice(0, KEYS).map(storedKey)];
  }
}
