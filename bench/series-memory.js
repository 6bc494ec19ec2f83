import { createTally } from 'tallyring';
import { DAY, HOUR, MINUTE } from '../test/support/clock.js';
import { heapBytes, sharedBytes } from './support/measure.js';
import { promClient, routesOf } from './support/peers.js';
import { requestsTo } from './support/traffic.js';

function tallyAfter(series, everyMs, forMs) {
  const time = new Float64Array(1);
  const tally = createTally({ clock: () => time[0] });
  const request = requestsTo(tally);
  const routes = routesOf(series);
  for (; time[0] < forMs; time[0] += everyMs) for (const route of routes) request(route);
  return tally;
}

/** The bytes that each of `count` more series adds to the heap, which their traffic does not change. */
function heapPerSeries(count = 1900) {
  const kept = [tallyAfter(count, 1, 10)];
  const before = heapBytes();
  kept.push(tallyAfter(count, 1, 10));
  const added = heapBytes() - before;
  for (const tally of kept) tally.close();
  return added / count;
}

/** Less a tally with one series and requests at the same times, whose arrival rings are as full. */
function perSeries(count, everyMs, forMs) {
  const shared = (series) => sharedBytes(tallyAfter(series, everyMs, forMs));
  const bytes = heapPerSeries() + (shared(count + 1) - shared(1)) / count;
  return () => bytes;
}

export const title = 'how much memory does a series take on one thread, after a day?';
export const rounds = 1;

export const contenders = {
  quiet: () => perSeries(1000, MINUTE, DAY + HOUR),
  busy: () => perSeries(40, 100, DAY + HOUR),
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
];
