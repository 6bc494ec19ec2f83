// Reads a tally into rows, for one epoch of a member's log.
import { isError, MINUTE, type Work } from '@tallyring/core/internal';
import { Period, type Reader, type Series } from '@tallyring/core/internal/query';
import { totalRow } from '../figures/lifetime.ts';
import { seriesKey } from '../format/encodings.ts';
import { CYCLE, type MemberHead, type Row, type StoredExemplar } from '../format/v2.ts';
import { arrivalRows } from './arrivals.ts';
import type { Identity } from './identity.ts';
import { KeySummaries } from './keys.ts';
import { LoopRows } from './loop.ts';
import { GRACE, historyRows, type Published, unpublishedCount } from './series.ts';

interface Followed {
  readonly key: string;
  /** Spreads the full rows over a cycle. */
  readonly phase: number;
  readonly startTime: number;
  published: Published | undefined;
  count: number;
  /** The sums are written after the count, so they are watched too. */
  sums: number;
  /** Whether it had changed at the last reading: its history may have been written just after. */
  active: boolean;
  exemplarTime: number;
}

export class Collector {
  /** How many rounds have been read to the end. */
  round = 0;
  /** The tally's time when the last of those began. */
  time = -Infinity;
  readonly #reader: Reader;
  readonly #identity: Identity;
  readonly #keys: KeySummaries;
  readonly #loops: LoopRows;
  readonly #series = new Map<Series, Followed>();
  #shardTotals: readonly number[] | undefined;
  /** The member's own completions, by second. */
  readonly #minute = new Map<number, { period: Period; errors: number }>();

  constructor(reader: Reader, identity: Identity, tallyId: string) {
    this.#reader = reader;
    this.#identity = identity;
    this.#keys = new KeySummaries(tallyId);
    this.#loops = new LoopRows(tallyId);
  }

  /** Whether deltas can still tell all that is unpublished. A tally keeps seconds for a minute. */
  *canContinue(): Work<boolean> {
    for (const series of this.#reader.series()) {
      const { published, count = 0 } = this.#series.get(series) ?? {};
      const unpublished = published ? series.lifetime().count - count : 0;
      if (
        published &&
        unpublished > 0 &&
        unpublishedCount(series, published, this.#reader.now()) < unpublished
      )
        return false;
      yield;
    }
    return true;
  }

  minute(now: number): MemberHead['minute'] {
    const sum = new Period();
    let errors = 0;
    for (const [start, second] of this.#minute) {
      if (start <= now - MINUTE) this.#minute.delete(start);
      else {
        sum.merge(second.period);
        errors += second.errors;
      }
    }
    const { p99 } = sum.latency(MINUTE);
    return [sum.count, errors, p99 && Number(p99.toPrecision(4))];
  }

  /**
   * One round: all that was written before the call, in the store's time, and this round's share of the
   * full rows. The rows of one figure must share a record, so a record may end, and the round be
   * abandoned, only after a series. Yields `undefined` between pieces of work.
   */
  *rows(offset: number): Generator<Row | { series: Row[] } | undefined> {
    const reader = this.#reader;
    const logs = reader.arrivalLogs();
    const totals = logs.map((log) => log.total());
    const reading = { now: reader.now(), offset };
    const full = this.round % CYCLE === 0;
    if (full) yield* arrivalRows('arrivals', logs, [[], totals], reading);
    if (this.#shardTotals)
      yield* arrivalRows('arrived', logs, [this.#shardTotals, totals], reading);
    this.#shardTotals = totals;
    const { overflowed, dropped, shed } = reader.health();
    this.#identity.counters = {
      received: totals.reduce((sum, total) => sum + total, 0),
      overflowed,
      dropped,
      shed,
    };
    for (const series of reader.series()) yield { series: this.#seriesRows(series, offset) };
    yield* this.#keys.rows(reader, this.time - GRACE, full, reading);
    yield* this.#loops.rows(reader, this.round, reading);
    this.time = reading.now;
    this.round++;
  }

  #seriesRows(series: Series, offset: number): Row[] {
    const lifetime = series.lifetime();
    if (lifetime.count === 0) return [];
    const followed = this.#series.get(series) ?? {
      key: seriesKey(series.name),
      phase: this.#series.size,
      startTime: Math.round(lifetime.startTime - this.#reader.wallOffset() + offset),
      published: undefined,
      count: 0,
      sums: 0,
      active: false,
      exemplarTime: -Infinity,
    };
    this.#series.set(series, followed);
    const { key, phase } = followed;
    const sums = lifetime.durationSum + lifetime.bytes;
    const changed = lifetime.count !== followed.count || sums !== followed.sums;
    const full = (this.round + phase) % CYCLE === 0;
    if (!changed && !full && !followed.active) return [];

    const reading = { now: this.#reader.now(), offset, full };
    const history = historyRows(key, series, followed.published, reading, (start, period) => {
      const second = this.#minute.get(start) ?? { period: new Period(), errors: 0 };
      this.#minute.set(start, second);
      second.period.merge(period);
      if (isError(series.name.status)) second.errors += period.count;
    });
    const rows: Row[] = history.rows;
    const total =
      (changed || full) && this.#identity.publish(totalRow(key, lifetime, followed.startTime));
    if (total) rows.push(total);
    const exemplars: StoredExemplar[] = [];
    const since = full ? -Infinity : followed.exemplarTime;
    for (const exemplar of lifetime.exemplars) {
      if (!exemplar || exemplar.time < since) continue;
      exemplars.push([exemplar.traceId, exemplar.seconds, Math.round(exemplar.time + offset)]);
      followed.exemplarTime = Math.max(followed.exemplarTime, exemplar.time);
    }
    if (exemplars.length > 0) rows.push(['exemplars', key, exemplars]);
    followed.published = history.published;
    followed.count = lifetime.count;
    followed.sums = sums;
    followed.active = changed;
    return rows;
  }
}
