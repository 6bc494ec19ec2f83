// Publishes the limiters and aggregates that this thread's exporters and dashboards were given.
//
// Each has a state of its own, under an id that follows from its counters' memory. So it counts once,
// however many tallies, threads and exporters publish it.
import { SECOND } from '@tallyring/core/internal';
import type { Summarisable } from '@tallyring/core/internal/export';
import type { Upkeep } from '../compaction/upkeep.ts';
import { mapCounters } from '../figures/summaries.ts';
import { NO_TOTALS } from '../figures/totals.ts';
import { stateOf } from '../format/record.ts';
import { NO_SERIES, type StateHead } from '../format/state.ts';
import { oneAtATime } from '../one-at-a-time.ts';
import { memberId } from './lock.ts';
import { Sent } from './sent.ts';

/** One that has not changed is written this often, so that its gauges stay fresh. */
const HEARTBEAT = 20 * SECOND;

/** `lostAt` gives the time of the latest loss, after which all are written again. */
export function collectorWriter(upkeep: Upkeep, every: number, lostAt: () => number) {
  const interval = Math.max(every, HEARTBEAT);
  /** By id. `text` is the summary that is stored. */
  const published = new Map<string, { source: Summarisable; sent: Sent; text?: string }>();
  /** The store's time in seconds, which never goes back here. */
  let second = 0;

  async function writeChanged(): Promise<void> {
    for (const [id, each] of published) {
      await each.sent.prepare(upkeep);
      const { kind, name, summary } = each.source;
      const [time, collector] = [upkeep.store.now(), { kind, name, summary: summary() }];
      const text = JSON.stringify(collector);
      if (text === each.text && each.sent.stored!.time > Math.max(lostAt(), time - HEARTBEAT))
        continue;

      const counters: Record<string, number> = {};
      mapCounters(collector, (counter, value) => Reflect.set(counters, counter, value));
      // A later reading has a higher `seq`, whichever thread made it.
      second = Math.max(second, Math.floor(time / SECOND));
      const seq = Object.values(counters).reduce((sum, value) => sum + value, 1 + second);
      const startTime = Math.round(each.source.startTime);
      const head: StateHead = { ...NO_SERIES, time, interval, startTime, counters, collector };
      const state = { name: id, seq, time, totals: () => ({ ...NO_TOTALS, counters }) };
      await each.sent.write(upkeep, state, { states: [stateOf(id, seq, head)] });
      each.text = text;
    }
  }

  const writer = {
    /** Why the latest write failed. */
    failure: undefined as Error | undefined,
    /** Resolves once those that were added have had a first write, so that no read shows them empty. */
    added: Promise.resolve(),
    add(collectors: readonly Summarisable[]): void {
      for (const source of collectors) {
        const id = memberId(source.id, source.name);
        if (published.has(id)) continue;
        published.set(id, { source, sent: new Sent() });
        writer.added = writer.write().catch(upkeep.replica.records.report);
      }
    },
    write: oneAtATime(async (): Promise<void> => {
      writer.failure = await writeChanged().catch((error) => error);
      if (writer.failure) throw writer.failure;
    }),
  };
  return writer;
}
