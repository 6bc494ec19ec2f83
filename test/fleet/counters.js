// The counters that an exporter would show of a snapshot, and their increases from scrape to scrape.
import assert from 'node:assert/strict';
import { sumsOf } from '../../dist/core/export/sums.js';
import { runNow } from '../../dist/core/pacing.js';
import { lifetimesIn } from '../../dist/core/query/reads.js';
import { readerOf } from '../../dist/core/query/snapshot.js';

/** By name: `{ value, startTime }`. Only those that may leave have a start time. */
export function readCounters(snapshot) {
  const reader = readerOf(snapshot, ['series']);
  const lifetimes = lifetimesIn(reader);
  const { outcomes, routeErrors } = runNow(sumsOf(lifetimes, reader.series()));
  const counters = new Map([['received', { value: reader.received() }]]);
  for (const { labels, value } of outcomes) counters.set(labels.outcome, { value });
  for (const { labels, ...point } of routeErrors) counters.set(`errors ${labels.route}`, point);
  for (const { name, count, startTime } of lifetimes) {
    counters.set(JSON.stringify(name), { value: count, startTime });
  }
  for (const [name, { decisions }] of reader.collectors?.summaries('limiter') ?? []) {
    for (const { outcome, count } of decisions)
      counters.set(`limiter ${name} ${outcome}`, { value: count });
  }
  return counters;
}

export class Increases {
  /** By name: all that the counter has gained, with its first value. */
  sums = new Map();
  /** How many counters have been seen to leave. */
  departures = 0;
  #last = new Map();

  addAll(increases) {
    for (const [name, increase] of increases)
      this.sums.set(name, (this.sums.get(name) ?? 0) + increase);
  }

  /** From here on, and in `counters`, leaves out those of series and routes. */
  keepOnlyTotals(counters) {
    for (const all of [this.#last, counters]) {
      for (const [name, { startTime }] of all) if (startTime !== undefined) all.delete(name);
    }
  }

  /** For a series that has left between two scrapes which are further apart than any scraper's. */
  noteLeft(name) {
    if (this.#last.has(name)) this.#last.get(name).hasLeft = true;
  }

  /** Throws if a counter has fallen. Gives this scrape's increases. */
  scrape(counters, { mayLeave = true } = {}) {
    const increases = new Map();
    for (const [name, last] of this.#last) {
      if (counters.has(name) || last.hasLeft || name.startsWith('limiter')) continue;
      assert(mayLeave && last.startTime !== undefined, `${name} has left`);
      last.hasLeft = true;
      this.departures++;
    }
    for (const [name, { value, startTime }] of counters) {
      const last = this.#last.get(name);
      const isNew =
        !last || (mayLeave && (startTime > last.startTime || (last.hasLeft && value < last.value)));
      assert(isNew || value >= last.value, `${name} has fallen from ${last?.value} to ${value}`);
      increases.set(name, isNew ? value : value - last.value);
      this.#last.set(name, { value, startTime });
    }
    this.addAll(increases);
    return increases;
  }
}
