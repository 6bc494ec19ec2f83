import { createTally } from 'tallyring';
import { DAY, HOUR, MINUTE } from '../test/support/clock.js';
import { baseline } from './support/baseline.js';
import { heapBytes, sharedBytes } from './support/measure.js';
import { promClient, routesOf } from './support/peers.js';
import { requestsTo } from './support/traffic.js';

/** A real date, because times are stored in as few bytes as they need. */
const START = Date.UTC(2026, 0, 1);

function tallyAfter(create, series, everyMs, forMs) {
  const time = Float64Array.of(START);
  const tally = create({ clock: () => time[0] });
  const request = requestsTo(tally);
  const routes = routesOf(series);
  for (; time[0] < START + forMs; time[0] += everyMs) for (const route of routes) request(route);
  return tally;
}

/** The bytes that each of `count` more series adds to the heap, which their traffic does not change. */
function heapPerSeries(create, count = 1900) {
  const kept = [tallyAfter(create, count, MINUTE, 10 * MINUTE)];
  const before = heapBytes();
  kept.push(tallyAfter(create, count, MINUTE, 10 * MINUTE));
  const added = heapBytes() - before;
  for (const tally of kept) tally.close();
  return added / count;
}

/** Less a tally with one series and requests at the same times, whose arrival rings are as full. */
function perSeries(create, count, everyMs) {
  if (!create) return undefined;
  const shared = (series) => sharedBytes(tallyAfter(create, series, everyMs, DAY + 2 * HOUR));
  const bytes = heapPerSeries(create) + (shared(count + 1) - shared(1)) / count;
  return () => bytes;
}

export const title = 'how much memory does a series take on one thread, after a day?';
export const rounds = 1;

export const contenders = {
  quiet: () => perSeries(createTally, 1000, MINUTE),
  busy: () => perSeries(createTally, 160, 100),
  quietBefore: async () => perSeries((await baseline())?.createTally, 1000, MINUTE),
  busyBefore: async () => perSeries((await baseline())?.createTally, 160, 100),
  promClient() {
    const kept = [];
    return async () => {
      const peer = await promClient();
      const routes = routesOf(20_000);
      const before = heapBytes();
      for (const route of routes) peer.request(route);
      kept.push(peer);
      return (heapBytes() - before) / routes.length;
    };
  },
};

const row = (label, name, atMost) => ({
  label,
  value: (round) => round[name] / 1e3,
  unit: 'kB',
  atMost,
});

export const rows = [
  row('at one request a minute', 'quiet', 8),
  row('at 10 requests a second, latencies spread 100-fold', 'busy', 32),
  row("one of prom-client's, which has no windows", 'promClient'),
  {
    label: 'the quiet one ÷ the baseline',
    value: (round) => round.quiet / round.quietBefore,
    atMost: 1,
  },
  {
    label: 'the busy one ÷ the baseline',
    value: (round) => round.busy / round.busyBefore,
    atMost: 1,
  },
];
