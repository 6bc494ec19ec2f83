import { periodStart } from '@tallyring/core/internal';
import { oldestStart, type Reader, TIERS } from '@tallyring/core/internal/query';
import { CYCLE, type LoopRow } from '../format/v2.ts';

/** Keys are reused, so that readers hold a bounded number. The spare ones are for a view that trails. */
const SPARE_KEYS = 12;

const rounded = (ms: number) => Number(ms.toFixed(2));

/** The periods of each thread's event loop. One is sent whenever it has changed, and once a cycle. */
export class LoopRows {
  readonly #source: string;
  /** By key: what the row held, in short. */
  readonly #sent = new Map<string, string>();

  constructor(source: string) {
    this.#source = source;
  }

  *rows(
    reader: Reader,
    round: number,
    { now, offset }: { now: number; offset: number },
  ): Generator<LoopRow | undefined> {
    for (const tier of TIERS) {
      const { index, period: length, window } = tier;
      const keys = window / length + SPARE_KEYS;
      for (const period of reader.loopPeriods(tier, oldestStart(now, window, length), now)) {
        const place = Math.abs(period.start / length) % keys;
        const thread = `${this.#source}.${period.thread}`;
        const key = `${thread} ${index} ${place}`;
        const state = `${period.start} ${period.elapsed} ${period.sampled} ${period.routes}`;
        if (this.#sent.get(key) === state && (round + place) % CYCLE !== 0) {
          yield;
          continue;
        }
        this.#sent.set(key, state);
        // The store's period that holds most of it.
        const start = periodStart(Math.min(period.start + length / 2, now) + offset, length);
        const { elapsed, busy, max, sampled } = period;
        const amounts = {
          elapsed: rounded(elapsed),
          busy: rounded(busy),
          max: rounded(max),
          sampled: rounded(sampled),
        };
        yield ['loop', key, start + keys * length, index, { ...period, ...amounts, thread, start }];
      }
    }
  }
}
