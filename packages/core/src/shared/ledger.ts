import { epochNow, type SteadyClock } from '../clock.ts';
import { SECOND } from '../duration.ts';
import type { Settings } from '../options.ts';
import type {
  CountCell,
  KeySlice,
  LatencySlice,
  Ledger,
  RecentSeries,
  Rolling,
} from '../query/ledger.ts';
import type { Health, SeriesRow } from '../results.ts';
import type { Lane } from './lane.ts';
import { Lanes } from './lanes.ts';
import { SLICES } from './layout.ts';
import type { Memory } from './memory.ts';
import { Registry } from './registry.ts';
import { Seats } from './seats.ts';
import type { SeriesBlock } from './series-block.ts';
import { periodsIn } from './stamps.ts';

/** Reads a tally's shared memory, summing the lanes. It needs no seat, writes nothing, never waits. */
export class SharedLedger implements Ledger {
  readonly exactWindow: number;
  readonly settings: Settings;
  readonly lanes: Lanes;
  readonly seats: Seats;
  readonly registry: Registry;
  readonly #clock: SteadyClock;

  constructor(memory: Memory, clock: SteadyClock) {
    this.exactWindow = memory.settings.exactWindow;
    this.settings = memory.settings;
    this.lanes = new Lanes(memory);
    this.seats = new Seats(memory.control, memory.settings.maxThreads);
    this.registry = new Registry(memory, this.lanes);
    this.#clock = clock;
  }

  received(): number {
    let total = 0;
    for (const lane of this.lanes.used()) total += lane.total();
    return total;
  }

  /** A writer whose clock is ahead of this thread's must not have its writes left out. */
  now(): number {
    let now = epochNow(this.#clock);
    for (const lane of this.lanes.used()) now = Math.max(now, lane.newest());
    return now;
  }

  /** By lane: the list only grows, and a position always means the same lane. */
  timelines(): readonly Lane[] {
    return this.lanes.used();
  }

  inFlight(): number {
    return this.seats.all.reduce((sum, seat) => sum + seat.inFlight(), 0);
  }

  health(): Health {
    const lanes = this.lanes.used();
    return {
      threads: this.seats.all.filter((seat) => seat.taken()).length,
      maxThreads: this.settings.maxThreads,
      series: this.registry.named(),
      maxSeries: this.settings.maxSeries,
      overflowed: lanes.reduce((sum, lane) => sum + lane.noted('overflowed'), 0),
      dropped: lanes.reduce((sum, lane) => sum + lane.noted('dropped'), 0),
    };
  }

  series(): SeriesRow[] {
    const bounds = this.settings.buckets;
    const counts = new Float64Array(bounds.length + 1);
    const names = this.registry.names();
    const lanes = this.lanes.used();
    const rows: SeriesRow[] = [];
    names.forEach(({ method, route, status }, id) => {
      counts.fill(0);
      let milliseconds = 0;
      for (const block of blocksOf(lanes, id)) milliseconds += block.addLifetime(counts);
      let count = 0;
      const buckets = bounds.map((le, bucket) => {
        count += counts[bucket]!;
        return { le, count };
      });
      count += counts[bounds.length]!;
      const durationSum = milliseconds / SECOND;
      if (count > 0) rows.push({ method, route, status, count, durationSum, buckets });
    });
    return rows;
  }

  recent(): RecentSeries[] {
    const names = this.registry.names();
    const lanes = this.lanes.used();
    return names.map(({ method, route, status }, id) => ({
      method,
      route,
      status,
      cells(rolling, from, to) {
        const cells: CountCell[] = [];
        for (const block of blocksOf(lanes, id)) block.copyCells(rolling, from, to, cells);
        return cells;
      },
      latencies(rolling, from, to) {
        const slices: LatencySlice[] = [];
        for (const block of blocksOf(lanes, id)) block.copyLatencies(rolling, from, to, slices);
        return slices;
      },
    }));
  }

  keySlices(rolling: Rolling, from: number, to: number): KeySlice[] {
    const [first, last] = periodsIn(from, to, rolling.slice, SLICES);
    const slices: KeySlice[] = [];
    for (const lane of this.lanes.used()) {
      for (let period = first; period <= last; period++) {
        const slice = lane.keyTable(rolling, period).copy(period, period * rolling.slice);
        if (slice) slices.push(slice);
      }
    }
    return slices;
  }
}

function blocksOf(lanes: readonly Lane[], id: number): SeriesBlock[] {
  const blocks: SeriesBlock[] = [];
  for (const lane of lanes) {
    const block = lane.block(id);
    if (block?.used()) blocks.push(block);
  }
  return blocks;
}
