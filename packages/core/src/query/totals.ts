import { Period } from '../histogram/period.ts';
import { isError } from '../labels.ts';
import type { Stats } from '../results.ts';

const merged = new Period();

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
    const statuses: Record<string, number> = {};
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
