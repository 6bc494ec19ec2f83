// A tally with something to show in every panel.
import { createTally } from 'tallyring';
import { createMeter } from 'tallyring/aggregates';
import { createLimiter } from 'tallyring/limit';
import { manualLoop } from '../support/loop.js';
import { complete } from './support.js';

/**
 * Six minutes of ten routes, up to 12:06:30 UTC. `/r9` was slow for 20 s in the minute from 12:01,
 * and `/r1` has failed for the tenant globex since 12:06:10.
 */
export function stageIncident() {
  const time = { now: Date.UTC(2030, 0, 1, 11, 59) };
  const clock = () => time.now;
  const tally = createTally({ clock, labels: ['tenant'] });
  const tick = manualLoop(tally);
  const limiter = createLimiter({ limit: 3, window: '1m', maxKeys: 100, clock });
  const meter = createMeter({ clock });
  for (let second = -60; second < 390; second++) {
    for (let index = 0; index < 10; index++) {
      for (const tenant of ['acme', 'globex']) {
        const isSlow = index === 9 && second >= 70 && second < 90;
        const fails = index === 1 && tenant === 'globex' && second >= 370;
        complete(tally, index === 1 ? 2 : 1, {
          route: `/r${index}`,
          latency: isSlow ? 2000 : 9,
          status: fails ? 503 : ([200, 200, 429, 499][index] ?? 200),
          key: `${tenant}-key`,
          labels: { tenant },
        });
      }
    }
    meter.add(100, 'emails');
    time.now += 999;
    tick(12, 3);
    time.now += 1;
  }
  for (let call = 0; call < 4; call++) limiter.take('acme');
  return {
    time,
    tally,
    limiter,
    parts: { limiters: { api: limiter }, aggregates: { bytes: meter } },
  };
}
