import type { Counts, Health, Peak, SeriesRow, TopKeys } from '../results.ts';
import type { StatsFilter } from '../types.ts';
import type { Ledger, Rolling } from './ledger.ts';
import { peak } from './peak.ts';
import { type Completed, collectCompleted } from './stats.ts';
import { top } from './top.ts';
import { type Arrivals, counts } from './windows.ts';

/** The figures at one instant, read from a ledger when asked for or copied beforehand. */
export interface View {
  readonly time: number;
  arrivals(): Arrivals;
  counts(): Counts;
  peak(window: number): Peak;
  inFlight(): number;
  health(): Health;
  series(): SeriesRow[];
  completed(rolling: Rolling, filter: StatsFilter): readonly Completed[];
  top(rolling: Rolling): TopKeys;
}

export class LedgerView implements View {
  readonly time: number;
  readonly #ledger: Ledger;
  readonly #received: number;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    // In this order, all of a tally's `received` had arrived by `time`.
    this.#received = ledger.received();
    this.time = ledger.now();
  }

  arrivals(): Arrivals {
    return {
      time: this.time,
      exactWindow: this.#ledger.exactWindow,
      received: this.#received,
      timelines: this.#ledger.timelines(),
    };
  }

  counts(): Counts {
    return counts(this.arrivals());
  }

  peak(window: number): Peak {
    return peak(this.arrivals(), window);
  }

  inFlight(): number {
    return this.#ledger.inFlight();
  }

  health(): Health {
    return this.#ledger.health();
  }

  series(): SeriesRow[] {
    return this.#ledger.series();
  }

  completed(rolling: Rolling, filter: StatsFilter): Completed[] {
    return collectCompleted(this.#ledger, this.time, rolling, filter);
  }

  top(rolling: Rolling): TopKeys {
    return top(this.#ledger, this.time, rolling);
  }
}
