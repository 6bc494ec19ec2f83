import { expect, test } from 'vitest';
import { complete, manualClock } from '../../../../test/support/clock.js';
import { createTally } from '../index.ts';

const clock = manualClock();
const tally = createTally({ clock, labels: ['tenant'] });
complete(tally, clock, 1, { labels: { tenant: 7 } });
complete(tally, clock, 1, { method: 'POST', status: 503, labels: { tenant: 7 } });
complete(tally, clock, 1, { method: 'PROPFIND', route: '/dav', status: 500 });

test.each([
  [{ method: ' get ' }, 1],
  [{ method: '_OTHER' }, 1],
  [{ status: 503 }, 1],
  [{ status: '503' }, 1],
  [{ status: '5XX' }, 2],
  [{ status: '5xx', route: '/' }, 1],
  [{ labels: { tenant: 7 } }, 2],
  [{ labels: { tenant: '7' }, method: 'POST' }, 1],
  [{ labels: { tenant: undefined } }, 1],
  [{ route: undefined }, 3],
])('the filter %j selects %d in every read', (filter, count) => {
  const total = (rows) => rows.reduce((sum, row) => sum + row.count, 0);
  for (const reads of [tally, tally.snapshot()]) {
    expect([
      reads.stats('5m', filter).count,
      total(reads.routes('24h', filter)),
      total(reads.breakdown('10s', 'tenant', filter)),
      total(reads.timeline('1h', '5m', filter)),
    ]).toEqual([count, count, count, count]);
  }
});

test.each([
  ['stats', ['1m', { method: 'GTE' }], /method must be one of GET.*got 'GTE'/],
  ['stats', ['1m', { status: 'bad' }], /status must be from 100 to 999/],
  ['stats', ['1m', { tenant: 7 }], /each of filter must be.*got 'tenant'/],
  ['stats', ['1m', { labels: { team: 'a' } }], /declared.*\(tenant\); got 'team'/],
  ['stats', ['1m', { labels: { tenant: {} } }], /labels.tenant must be a string/],
  ['stats', ['1m', { labels: ['tenant'] }], /labels must be an object/],
  ['routes', ['25h'], /window must be whole seconds/],
  ['routes', ['1m', 5], /filter must be an object/],
  ['breakdown', ['1m', 'team'], /by must be one of method, route, status, tenant; got 'team'/],
  ['timeline', ['5m', '10s'], /step must be whole minutes that divide the window/],
  ['timeline', ['1m', '7s'], /step must be whole seconds that divide the window/],
  ['count', ['1m', { key: 'a' }], /argument 2 of count\(\).*key: 'a'/],
  ['top', ['1m', 5, { route: '/' }], /argument 3 of top\(\).*route: '\/'/],
  ['history', ['1m', '1s', { route: '/' }], /argument 3 of history\(\)/],
  ['series', [{ route: '/' }], /argument 1 of series\(\)/],
  ['pending', [{ route: '/' }], /argument 1 of pending\(\)/],
])('%s(...%j) is refused by name', (read, given, message) => {
  for (const reads of [tally, tally.snapshot()])
    expect(() => reads[read](...given)).toThrow(message);
});
