// The host is suspended, or its clock is set, while the monotonic clock goes on as before.
import { createServer } from 'node:http';
import { createTally } from 'tallyring';
import { createLimiter } from 'tallyring/limit';
import { metricProducer } from 'tallyring/opentelemetry';
import { metricsHandler } from 'tallyring/prometheus';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { readReport } from '../../dist/dashboard/internal.js';
import { listen } from '../http/support/client.js';
import { HOUR, MINUTE, SECOND } from '../support/clock.js';
import { OPENMETRICS, rawScrape } from '../support/scrape.js';

const realNow = Date.now;
afterEach(() => vi.restoreAllMocks());

const serve = (tally, route) =>
  tally.end(tally.begin(), { method: 'GET', route, status: 200, traceId: 'id' });
const isNow = (time) => Math.abs(time - Date.now()) < MINUTE;

describe.each([2 * HOUR, -2 * HOUR])('after a step of %i ms', (step) => {
  const stepClock = () => vi.spyOn(Date, 'now').mockImplementation(() => realNow() + step);

  test('reads and stats.json follow the wall clock, and no window moves', async () => {
    const tally = createTally();
    serve(tally, '/');
    stepClock();
    const snapshot = tally.snapshot();
    const report = await readReport(tally);
    const times = [tally, snapshot].flatMap((source) => [
      source.peak('1m').at,
      source.timeline('1m', '1s').at(-1).start,
    ]);
    times.push(snapshot.time, report.time, report.peak.at, report.timeline.at(-1).start);
    expect(times.filter((time) => !isNow(time))).toEqual([]);
    expect([tally.count('1m'), report.stats.count]).toEqual([1, 1]);
  });

  test("OpenTelemetry's points do too, and their start times hold still", async () => {
    const tally = createTally();
    const limiters = { api: createLimiter({ limit: 1, window: '1m' }) };
    const producer = metricProducer(tally, { limiters });
    async function collect() {
      const { metrics } = (await producer.collect()).resourceMetrics.scopeMetrics[0];
      const startsOf = (name) =>
        metrics
          .find(({ descriptor }) => descriptor.name === name)
          .dataPoints.map(({ startTime }) => startTime);
      return {
        points: metrics.flatMap(({ dataPoints }) => dataPoints),
        starts: startsOf('http.server.request.duration'),
      };
    }
    serve(tally, '/old');
    const before = await collect();
    stepClock();
    serve(tally, '/new');
    const { points, starts } = await collect();
    expect(
      points.filter(
        ({ startTime, endTime }) => !isNow(endTime[0] * SECOND) || startTime[0] > endTime[0],
      ),
    ).toEqual([]);
    expect(isNow(starts[1][0] * SECOND)).toBe(true);
    if (step > 0) expect(starts[0]).toEqual(before.starts[0]);
    expect((await collect()).starts).toEqual(starts);
  });

  test("and so do a scrape's exemplars", async () => {
    const tally = createTally();
    const { url } = await listen(createServer(metricsHandler(tally)));
    stepClock();
    serve(tally, '/');
    const { body } = await rawScrape(url, { accept: OPENMETRICS });
    expect(isNow(/trace_id="id"} \S+ (\S+)/.exec(body.toString())[1] * SECOND)).toBe(true);
  });
});
