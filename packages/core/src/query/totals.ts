import { Period } from '../histogram/period.ts';
import { isError } from '../labels.ts';
import type { Stats } from '../results.ts';

const merged = new Period();

const LARGE_KEY = 2 ** 30;

/** V8 keeps small integer keys in an array, which for status 200 takes 2 kB, unless it has seen a large one. */
function sparseRecord(): Record<string, number> {
  const record: Record<string, number> = { [LARGE_KEY]: 0 };
  delete record[LARGE_KEY];
  return record;
}

/** Sums the completions of several series, keeping their statuses apart. */
export class Totals {
  readonly #byStatus = new Map<number, Period>();

  periodFor(status: number): Period {
    let period = this.#byStatus.get(status);
    if (period === undefined) {
      period = new Period();
      this.#byStatus.set(status, period);
    }
    return period;
  }

  /** The caller sets `partial`. */
  toStats(spanMs: number): Stats {
    const statuses = sparseRecord();
    let errors = 0;
    merged.clear();
    for (const [status, period] of this.#byStatus) {
      merged.merge(period);
      if (period.count > 0) statuses[status] = period.count;
      if (isError(status)) errors += period.count;
    }
    const { count, bytes } = merged;
    return { count, errors, bytes, statuses, latency: merged.latency(spanMs), partial: false };
  }
}
