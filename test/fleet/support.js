import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTally } from 'tallyring';
import { directoryStore, joinFleet } from 'tallyring/fleet';
import { onTestFinished, vi } from 'vitest';
import { manualClock } from '../support/clock.js';

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tallyring-fleet-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Stops the fleets' timers for this test, so that a member publishes only when it is flushed. */
export function publishOnlyOnFlush() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
}

/** A new directory store for a test that moves the clock and flushes by itself. */
export function manualDirectory() {
  publishOnlyOnFlush();
  const folder = tempFolder();
  return { clock: manualClock(), folder, store: directoryStore(folder) };
}

/**
 * Members align on Redis's clock, which no test can set, only to within a round trip. A window that is
 * published sooner than that after a request may end just before it.
 */
export const outlastClockError = () => sleep(100);

/** A tally that has joined a fleet. `skew` sets the tally's clock apart from the host's. */
export async function member(store, clock, { skew = 0, tallyOptions, ...options } = {}) {
  const tally = createTally({ clock: clock && (() => clock() + skew), ...tallyOptions });
  const errors = [];
  const onError = (error) => errors.push(error.message);
  const fleet = await joinFleet(tally, { store, clock, onError, ...options });
  return {
    tally,
    fleet,
    errors,
    counts: async () => (await fleet.snapshot()).counts(),
    /** Records `n` completed requests. */
    serve(n, completion) {
      for (let request = 0; request < n; request++) {
        tally.end(tally.begin(), { method: 'GET', route: '/', status: 200, ...completion });
      }
    },
  };
}

/** Checks what an exporter would show against `highest`, the most shown so far, and raises that. */
export function fallenCounters(snapshot, highest) {
  const counters = new Map([['received', snapshot.counts().total]]);
  for (const { method, route, status, count, durationSum, buckets } of snapshot.series()) {
    const name = `${method} ${route} ${status}`;
    counters.set(name, count).set(`${name} sum`, durationSum);
    for (const bucket of buckets) counters.set(`${name} ${bucket.le}`, bucket.count);
  }
  const fallen = [...highest].filter(([name, value]) => (counters.get(name) ?? 0) < value);
  for (const [name, value] of counters) highest.set(name, value);
  return fallen;
}
