import { stripVTControlCharacters } from 'node:util';
import { createTally } from 'tallyring';
import { beforeAll, expect, test } from 'vitest';
import { drawReport } from '../../dist/cli/screen/screen.js';
import { printableJson } from '../../dist/cli/screen/text.js';
import { readReport } from '../../dist/dashboard/internal.js';
import { complete, MINUTE, manualClock, SECOND } from '../support/clock.js';
import { incident } from './support.js';

const draw = (report, view) =>
  drawReport(report, { label: 'shop', columns: 80, rows: Infinity, colour: false, ...view });

const member = (host, errors, stale) => ({
  id: host,
  host,
  pid: 4242,
  minute: { count: 1000, errors, p99: 9 },
  stale,
  stalenessMs: 45_000,
});

/** The incident, with rows in every table. `name` is used wherever a user's text can be. */
function everything(name) {
  const [change, route, client] = [base.changes[0], base.routes[0], base.top.keys[0]];
  const decisions = [
    { policy: 'burst', outcome: 'allowed', count: 90 },
    { policy: 'burst', outcome: 'refused', count: 7 },
    { policy: 'daily', outcome: 'refused', count: 3 },
  ];
  const members = [member('calm', 0, false), member(name, 50, false), member('gone', 0, true)];
  return {
    ...base,
    filter: { route: name, labels: { tenant: name } },
    changes: [{ ...change, route: name }, ...base.changes],
    routes: [{ ...route, route: name }, ...base.routes],
    pending: [{ method: 'POST', route: name, count: 3, oldestMs: 42_000 }],
    top: { ...base.top, keys: [{ ...client, key: name, route: name, count: 700, error: 100 }] },
    health: { ...base.health, members, outdated: true, reason: name },
    limiters: [{ name, decisions, fallback: { active: true, decisions: 1 } }],
  };
}

let base;
let later;
beforeAll(async () => {
  const { tally, clock } = incident();
  base = await readReport(tally, {});
  for (let second = 0; second < 300; second++) {
    clock.now += SECOND;
    for (const route of ['/search', '/search']) {
      tally.begin();
      tally.end(clock.now - 9, { method: 'GET', route, status: 200 });
    }
  }
  later = await readReport(tally, {});
});

test('every table shows its worst rows first', () => {
  const screen = draw(everything('web')).join('\n');
  expect(screen).toContain('Only route=web tenant=web\nOUTDATED: web. The figures may be too low');
  expect(screen).toMatch(/^WAITING REQUESTS.*\nPOST web +3 +42 s$/m);
  expect(screen).toMatch(/^CLIENTS.*\nweb +600–700 /m);
  expect(screen).toMatch(
    /^PROCESSES.*\ngone .* silent for 45 s\nweb +4242 +1,000 +5\.0% +9\.0ms\ncalm /m,
  );
  expect(screen).toMatch(/^LIMITERS.*\nweb +90 +10 +Redis is not answering$/m);
});

test('an overload, the loop, shed requests, a restart and aggregates are shown', () => {
  const [victim] = base.changes;
  const overload = {
    ...victim,
    kind: 'overloaded',
    baseline: 2,
    worst: 1200,
    related: [victim],
    relatedCount: 9,
  };
  const timeline = base.loop.timeline.map((step, at) => ({
    ...step,
    utilization: at < 40 ? 0.1 : 1,
  }));
  const routes = [{ method: 'GET', route: '/orders/:id', share: 0.95 }];
  const period = {
    start: Date.UTC(2030, 2, 1),
    end: Date.UTC(2030, 3, 1),
    unit: 'month',
    timeZone: 'UTC',
  };
  const rows = [{ key: 'acme', figures: { count: 3, sum: 12_345.67, mean: 12_345.67 / 3 } }];
  const report = {
    ...base,
    changes: [overload],
    loop: { ...base.loop, utilization: 0.4, routes, timeline },
    health: { ...base.health, shed: 1500 },
    aggregates: [{ name: 'usage', reading: { period, rows } }],
  };
  const screen = draw(report, { columns: 110, restartedAt: base.startTime }).join('\n');
  expect(screen).toMatch(
    /^GET \/orders\/:id +overloaded .* delay 2.0 ms → 1.2 s\n +\+ 9 related changes$/m,
  );
  expect(screen).toMatch(/loop 40.0% +1,500 shed\s+counting since \d\d:\d\d/);
  expect(screen).toMatch(/^loop +▁{40}█{20} ≤ 100%$/m);
  expect(screen).toMatch(/^ROUTES .* LOOP +TIME\nGET \/orders\/:id .* 95.0% /m);
  expect(screen).toMatch(/^RESTARTED at /m);
  expect(screen).toMatch(
    /^usage, March 2030, UTC +COUNT +SUM +MEAN\nacme +3 +12,345.67 +≈4,115.2$/m,
  );
});

test('figures that are not live give no all-clear', () => {
  const screen = draw({ ...base, changes: [] }, { failure: 'no answer' }).join('\n');
  expect(screen).toContain('WHAT CHANGED  Not known.');
});

test('the charts share one time axis', () => {
  const screen = draw(base).join('\n');
  expect(screen).toMatch(/^req\/s {3}█{60} ≤ 96\.0$/m);
  expect(screen).toMatch(/^5xx {45}█{20} ≤ 10\.4%$/m);
  expect(screen).toMatch(/^slowest ▁{40}█{20} ≤ 2\.0s$/m);
});

test('a step in which counting began has the rate of the time that was counted', async () => {
  const clock = manualClock();
  clock.now += 30 * MINUTE;
  const tally = createTally({ clock });
  for (let request = 0; request < 100; request++) complete(tally, clock, 100);
  const screen = draw(await readReport(tally, { window: '24h' })).join('\n');
  expect(screen).toMatch(/^req\/s +█+ ≤ 10\.0$/m);
});

test('five minutes after the incident, the last minute still tells of it', () => {
  expect(draw(later).join('\n')).toMatch(/^GET \/search +slow +\d\d:\d\d to \d\d:\d\d +p99/m);
});

test('a tally without traffic is drawn without a figure that means nothing', async () => {
  const screen = draw(await readReport(createTally(), {})).join('\n');
  expect(screen).toContain('WHAT CHANGED  No change found in the 0 s since counting began.');
  expect(screen).not.toMatch(/NaN|undefined|Infinity|ROUTES/);
});

test.each([
  ['plain', '/users/:id'],
  ['long', `/organisations/:org${'/projects/:project'.repeat(12)}`],
  ['wide', `/${'商品'.repeat(40)}`],
])('with %s names, nothing passes the edge of any screen', (_, name) => {
  const width = (line) => line.replace(/\p{Script=Han}/gu, '..').length;
  const report = everything(name);
  for (const [columns, rows] of [
    [80, 24],
    [80, 50],
    [40, 12],
    [200, 36],
    [5, 3],
  ]) {
    const lines = draw(report, { columns, rows, label: name, failure: name, footer: 'q quit' });
    expect(lines).toHaveLength(rows);
    expect(Math.max(...lines.map(width))).toBeLessThanOrEqual(columns);
  }
  const small = draw(report, { rows: 30 }).join('\n');
  expect(small).toMatch(/WHAT CHANGED.*WAITING.*ROUTES.*5XX.*P99.*CLIENTS.*PROCESSES.*LIMITERS/s);
  // A name gives way, and a figure stays whole.
  expect(small).toMatch(/ 10\.0 +33\.3% /);
});

test.each([
  ['colour and a title', '\x1b[31m\x1b]0;title\x07', '\\u001b'],
  ['an eight-bit sequence', '\x9b2J\x7f', '\\u009b'],
  ['line breaks', 'a\r\nb\u2028\b', '\\u000d'],
  ['a change of direction', '\u202egnp.exe\u2066', '\\u202e'],
])('%s in a name is shown as text', (_, name, shown) => {
  const report = everything(name);
  const view = { label: name, failure: name };
  const plain = draw(report, view);
  const coloured = draw(report, { ...view, colour: true });
  expect(plain.join('')).toContain(shown);
  expect(plain.join('') + printableJson(report)).not.toMatch(/[\p{C}\p{Zl}]/u);
  expect(coloured.map((line) => stripVTControlCharacters(line).trimEnd())).toEqual(plain);
  expect(JSON.parse(printableJson(report)).limiters[0].name).toBe(name);
});

test('figures that may lack what went to (other) say so', async () => {
  const clock = manualClock();
  const tally = createTally({ clock, maxSeries: 2 });
  for (const route of ['/a', '/b']) complete(tally, clock, 1, { route });
  complete(tally, clock, 1, { route: '/a', status: 404 });
  const screen = async (filter) => draw(await readReport(tally, { filter })).join('\n');
  expect(await screen({})).toMatch(/GET \/a +partial +\d/);
  expect(await screen({})).not.toMatch(/GET \/b +partial|PARTIAL/);
  expect(await screen({ route: '/a' })).toMatch(/^PARTIAL: some of these/m);
});
