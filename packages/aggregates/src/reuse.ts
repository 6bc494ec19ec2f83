// Keeps the exporters and the dashboard from working out a large aggregate's reading too often, and
// from waiting for it.
import { MINUTE, SECOND } from '@tallyring/core/internal';
import type { AggregateReading } from './summary.ts';

type Reading = AggregateReading | Promise<AggregateReading>;

/** About a millisecond of work, which is not worth an old figure. */
const FEW_KEYS = 2000;
/** How long a reading of many keys is reused, so that polling takes about 1% of a core. */
const REUSE_MS_PER_KEY = 0.1;
/** Exporters wait two seconds. A read that comes near that would be missing from every scrape. */
const SLOW = SECOND;
/** As long as Prometheus itself takes a sample for current. */
const MAX_AGE = 5 * MINUTE;

/**
 * Callers share a reading that is under way, and one of many keys for a while afterwards. If the
 * latest read was slow, they are given its result while the next one is under way.
 */
export function reuseReadings(
  read: (maxKeys: number) => Promise<AggregateReading>,
): (maxKeys: number) => Reading {
  const current = new Map<number, Reading>();
  const slow = new Map<number, { reading: AggregateReading; started: number }>();

  return (maxKeys) => {
    const shared = current.get(maxKeys);
    if (shared) return shared;
    const started = performance.now();
    const pending = read(maxKeys);
    const previous = slow.get(maxKeys);
    slow.delete(maxKeys);
    const answer = previous && started - previous.started < MAX_AGE ? previous.reading : pending;
    current.set(maxKeys, answer);
    const forget = () => current.delete(maxKeys);
    pending.then((reading) => {
      current.set(maxKeys, reading);
      if (performance.now() - started > SLOW) slow.set(maxKeys, { reading, started });
      const keys = reading.rows.length + reading.omitted;
      if (keys <= FEW_KEYS) forget();
      else setTimeout(forget, keys * REUSE_MS_PER_KEY).unref();
    }, forget);
    return answer;
  };
}
