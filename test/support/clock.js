export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A clock that the test moves by setting `clock.now`. It starts on a whole hour. */
export function manualClock(now = Date.UTC(2026, 0, 1)) {
  const clock = Object.assign(() => clock.now, { now });
  return clock;
}

/** Records one request that took `ms`, moving the clock on by as much. */
export function complete(tally, clock, ms, completion = {}) {
  const started = tally.begin();
  clock.now += ms;
  tally.end(started, { method: 'GET', route: '/', status: 200, ...completion });
}
