import { runPaced } from '../pacing.ts';
import type { Lifetime } from '../query/reader.ts';
import { lifetimesIn } from '../query/reads.ts';
import { snapshotOf } from '../source.ts';
import type { Source } from '../types.ts';
import type { SourceReading } from './family.ts';
import { sumsOf } from './sums.ts';

function byWallClock(lifetime: Lifetime, offset: number): Lifetime {
  if (offset === 0) return lifetime;
  const exemplars = lifetime.exemplars.map((each) => each && { ...each, time: each.time + offset });
  return { ...lifetime, exemplars };
}

export async function readSource(source: Source): Promise<SourceReading> {
  const { snapshot, reader } = await snapshotOf(source, ['counts', 'series']);
  const health = snapshot.health();
  // A backend would take a total that is too low for a reset, and then count it all again.
  if (health.outdated) throw new Error(health.reason);
  const lifetimes = lifetimesIn(reader);
  return {
    time: snapshot.time,
    startTime: reader.wallStartTime,
    counts: snapshot.counts(),
    peak: snapshot.peak('1m').count,
    inFlight: snapshot.inFlight(),
    health,
    collectors: reader.collectors,
    loop: snapshot.loop('1m'),
    series: lifetimes.map((lifetime) => {
      const { method, route, status, labels } = lifetime.name;
      const all = { method, route, status_code: String(status), ...labels };
      return { labels: all, lifetime: byWallClock(lifetime, reader.wallOffset()) };
    }),
    ...(await runPaced(sumsOf(lifetimes, reader.series()))),
  };
}
