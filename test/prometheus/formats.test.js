import { crc32, gunzipSync } from 'node:zlib';
import { createTally } from 'tallyring';
import { openFleet } from 'tallyring/fleet';
import { metricsHandler } from 'tallyring/prometheus';
import { describe, expect, test } from 'vitest';
import { manualDirectory, member } from '../fleet/support.js';
import { complete, manualClock } from '../support/clock.js';
import { manualLoop } from '../support/loop.js';
import { OPENMETRICS, PROTOBUF, rawScrape, samplesOf, scrape } from '../support/scrape.js';
import { decodeFamilies, logNormal, serve } from './support.js';

const START = Date.UTC(2026, 0, 1);
const TRACE_ID = '4bf92f3577b34da6a3ce929d0e0e4736';
const LABELS = 'method="GET",route="/",status_code="200"';

function tracedTally() {
  const clock = manualClock(START);
  const tally = createTally({ clock, buckets: [0.1, 1] });
  manualLoop(tally);
  clock.now += 5000;
  complete(tally, clock, 0);
  complete(tally, clock, 250, { traceId: 'earlier' });
  complete(tally, clock, 500, { traceId: TRACE_ID });
  complete(tally, clock, 2000, { traceId: 'slow' });
  return tally;
}

describe('negotiation', () => {
  const [text, open, proto] = [
    'text/plain',
    'application/openmetrics-text',
    'application/vnd.google.protobuf',
  ];

  test('gives the best format that is asked for, and otherwise text', async () => {
    const url = await serve(metricsHandler(createTally()));
    for (const [accept, expected] of [
      [`${OPENMETRICS},${open};version=0.0.1;q=0.75,${text};version=0.0.4;q=0.5,*/*;q=0.1`, open],
      [`${PROTOBUF},${OPENMETRICS};q=0.8,${text};version=0.0.4;q=0.5,*/*;q=0.1`, proto],
      [`${OPENMETRICS};escaping=allow-utf-8;q=0.5,${text};version=1.0.0;q=0.4`, open],
      [`${open};version=2.0.0,${PROTOBUF};q=0.2`, proto],
      [` Application/OpenMetrics-Text ; Version="1.0.0" ;, ${text}`, open],
      [`${OPENMETRICS};q=0.3, ${text};q=0.9`, text],
      [`${OPENMETRICS};q=0`, text],
      [`*/*, ${OPENMETRICS};q=0.5`, text],
      [proto, text],
      [PROTOBUF.replace('delimited', 'text'), text],
      ['text/html,application/xml;q=0.9', text],
      [`${OPENMETRICS};q=high`, text],
      [`${OPENMETRICS};q=7`, text],
      [`${OPENMETRICS};;=`, text],
      [`${OPENMETRICS}, ///`, text],
      ['', text],
    ]) {
      const { headers } = await rawScrape(url, { accept });
      expect(headers['content-type'].split(';')[0], accept).toBe(expected);
    }
  });

  test('compresses only for a scraper that accepts gzip', async () => {
    const url = await serve(metricsHandler(tracedTally()));
    const plain = await rawScrape(url);
    expect(plain.headers).not.toHaveProperty('content-encoding');
    for (const coding of ['gzip', 'br, GZIP;q=0.5', '*']) {
      const { headers, body } = await rawScrape(url, { 'accept-encoding': coding });
      expect([headers['content-encoding'], gunzipSync(body)]).toEqual(['gzip', plain.body]);
    }
    for (const coding of ['br', 'gzip;q=0', '*, gzip;q=0', 'identity, gzip;q=0.5', 'gzip;q']) {
      expect((await rawScrape(url, { 'accept-encoding': coding })).body).toEqual(plain.body);
    }
  });
});

test('OpenMetrics has the samples of the text, and the latest trace of each bucket', async () => {
  const url = await serve(metricsHandler(tracedTally()));
  const text = String((await rawScrape(url, { accept: OPENMETRICS })).body);
  expect(samplesOf(text.replace(/ # \{.*/g, ''))).toEqual(await scrape(url));
  expect(text).toContain('# TYPE http_requests counter\nhttp_requests_total{');
  expect(text).toMatch(/\d\n# EOF\n$/);
  expect(text.split('\n').filter((line) => line.includes('_bucket'))).toEqual([
    `http_request_duration_seconds_bucket{le="0.1",${LABELS}} 1`,
    `http_request_duration_seconds_bucket{le="1",${LABELS}} 3 # {trace_id="${TRACE_ID}"} 0.5 1767225605.750`,
    `http_request_duration_seconds_bucket{le="+Inf",${LABELS}} 4 # {trace_id="slow"} 2 1767225607.750`,
  ]);
});

describe('protobuf', () => {
  async function familiesOf(tally) {
    const url = await serve(metricsHandler(tally));
    return decodeFamilies((await rawScrape(url, { accept: PROTOBUF })).body);
  }

  test('has both histograms, exemplars and start times', async () => {
    const families = await familiesOf(tracedTally());
    expect(families.http_requests_received_total[0].counter).toEqual({
      value: 4,
      created: { seconds: START / 1000, nanos: 0 },
    });
    expect(families.http_request_duration_seconds[0].histogram).toMatchObject({
      count: 4,
      sum: 2.75,
      created: { seconds: START / 1000 + 5 },
      buckets: [
        { le: 0.1, count: 1, exemplar: null },
        {
          le: 1,
          count: 3,
          exemplar: {
            labels: [{ name: 'trace_id', value: TRACE_ID }],
            value: 0.5,
            time: { seconds: START / 1000 + 5, nanos: 750e6 },
          },
        },
        { le: Infinity, count: 4, exemplar: { value: 2 } },
      ],
      schema: 3,
      zeroCount: 1,
      // 0.25, 0.5 and 2 are the upper bounds of the buckets -16, -8 and 8.
      spans: [-16, 7, 15].map((offset) => ({ offset, length: 1 })),
      deltas: [1, 0, 0],
    });
  });

  test('puts every latency in the native bucket that the specification gives it', async () => {
    const clock = manualClock(0);
    const tally = createTally({ clock });
    const expected = new Map();
    for (const ms of logNormal(3, 3000)) {
      complete(tally, clock, ms);
      const index = Math.ceil(8 * Math.log2(ms / 1000)) || 0;
      expected.set(index, (expected.get(index) ?? 0) + 1);
    }
    const { spans, deltas } = (await familiesOf(tally)).http_request_duration_seconds[0].histogram;
    const found = new Map();
    let [index, count] = [0, 0];
    for (const { offset, length } of spans) {
      index += offset;
      for (const delta of deltas.splice(0, length)) {
        count += delta;
        found.set(index++, count);
      }
    }
    expect(found).toEqual(expected);
  });
});

test('a scrape of many series, with counts of every length, is whole', async () => {
  const tally = createTally({ clock: manualClock() });
  const sizes = Array.from({ length: 600 }, (_, index) => 10 ** (index % 16) - (index % 3 ? 1 : 0));
  for (const [index, bytes] of sizes.entries()) {
    tally.end(tally.begin(), { method: 'GET', route: `/${index}`, status: 200, bytes });
  }
  const samples = await scrape(await serve(metricsHandler(tally)));
  const found = (name) =>
    sizes.map((_, index) =>
      samples.get(`${name}method="GET",route="/${index}",status_code="200"}`),
    );
  expect(found('http_requests_response_bytes_total{')).toEqual(sizes);
  expect(found('http_request_duration_seconds_bucket{le="2.5",')).toEqual(sizes.map(() => 1));
});

describe('labels', () => {
  test("the tally's own and the fixed ones are on the samples", async () => {
    const tally = createTally({ labels: ['tenant', 'plan'] });
    const labels = { tenant: 'acme' };
    tally.end(tally.begin(), { method: 'GET', route: '/', status: 200, labels });
    const fixed = { version: 4.2, canary: true, unset: undefined };
    const samples = await scrape(await serve(metricsHandler(tally, { labels: fixed })));
    const ending = 'version="4.2",canary="true"}';
    expect(samples.get(`http_requests_total{${LABELS},tenant="acme",plan="",${ending}`)).toBe(1);
    expect([...samples.keys()].filter((name) => !name.endsWith(ending))).toEqual([]);
  });

  test("a fleet's label that has a fixed one's name moves aside", async () => {
    const tally = createTally({ labels: ['zone'] });
    tally.end(tally.begin(), { method: 'GET', route: '/', status: 200, labels: { zone: 'a' } });
    const handler = metricsHandler({ snapshot: tally.snapshot }, { labels: { zone: 'b' } });
    const samples = await scrape(await serve(handler));
    expect(samples.get(`http_requests_total{${LABELS},zone="b",exported_zone="a"}`)).toBe(1);
  });

  test('bad fixed ones are refused by name', () => {
    const withLabels = (labels) => () =>
      metricsHandler(createTally({ labels: ['tenant'] }), { labels });
    for (const name of ['route', 'le', 'window', 'tenant', 'app-name', '__name__', '1st']) {
      expect(withLabels({ [name]: 'x' })).toThrow(new RegExp(`each name in labels .*'${name}'`));
    }
    expect(withLabels({ version: {} })).toThrow(/labels.version must be a string/);
    expect(withLabels(['version'])).toThrow(/labels must be an object/);
  });
});

describe('a trace id that a parser would reject', () => {
  const exemplarsOf = async (source) => {
    const { body } = await rawScrape(await serve(metricsHandler(source)), { accept: OPENMETRICS });
    return String(body).match(/(?<=trace_id=").*(?="\})/g);
  };

  test.each(['a"b', 'a\\b', '{a}'])('%s is dropped, and its request counts', async (traceId) => {
    const clock = manualClock();
    const tally = createTally({ clock });
    complete(tally, clock, 1, { traceId });
    complete(tally, clock, 2000, { traceId: 'Root=1-a;b:[c]|~!#{' });
    expect([tally.stats('1m').count, tally.health().dropped]).toEqual([2, 1]);
    expect(await exemplarsOf(tally)).toEqual(['Root=1-a;b:[c]|~!#{']);
  });

  test("is left out of a fleet's scrape if its store holds one", async () => {
    const { clock, store } = manualDirectory();
    const spoil = (record) => {
      const [head, ...rest] = String(record.text).split('\n');
      const body = rest.join('\n').replace('"bad"', JSON.stringify('a"b'));
      const checked = JSON.stringify({ ...JSON.parse(head), crc32: crc32(body) });
      return { ...record, text: `${checked}\n${body}` };
    };
    const write = ({ blocks = [], states = [], ...rest }) =>
      store.write({ ...rest, blocks: blocks.map(spoil), states: states.map(spoil) });
    const { tally, fleet, errors } = await member({ ...store, write }, clock);
    complete(tally, clock, 1, { traceId: 'bad' });
    complete(tally, clock, 2000, { traceId: 'good' });
    await fleet.flush();
    expect([await exemplarsOf(await openFleet({ store, clock })), errors]).toEqual([['good'], []]);
  });
});
