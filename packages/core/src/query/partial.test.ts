import { expect, test, vi } from 'vitest';
import { HOUR, MINUTE, manualClock, SECOND } from '../../../../test/support/clock.js';
import { createTally } from '../index.ts';
import { runNow } from '../pacing.ts';
import { tallyState } from '../tally-state.ts';
import { statsOf } from './stats.ts';

function tallyAfter(options, completions) {
  const clock = manualClock();
  const tally = createTally({ clock, ...options });
  const serve = (completion) =>
    tally.end(tally.begin(), { method: 'GET', route: '/', status: 200, ...completion });
  for (const completion of completions) serve(completion);
  return { tally, clock, serve };
}

const marks = (rows) => rows.map(({ value, route, partial }) => [value ?? route, partial]);
const of = (tenant, plan = 'pro') => ({ labels: { tenant, plan } });
const labels = ['tenant', 'plan'];

test.each(['tally', 'snapshot'])(
  'a %s marks only what may lack a value that had no name',
  (kind) => {
    const sent = [of('a'), { ...of('a'), route: '/quiet' }, of('b')];
    const { tally } = tallyAfter({ labels, maxLabelValues: 1 }, sent);
    const source = kind === 'tally' ? tally : tally.snapshot();
    const isPartial = (filter) => source.stats('1m', filter).partial;
    expect([of('b'), of('never seen'), { ...of('b'), status: '2xx' }].map(isPartial)).toEqual([
      true,
      true,
      true,
    ]);
    const whole = [
      undefined,
      of('a'),
      of('(other)'),
      of('b', 'free'),
      { labels: { plan: 'pro' } },
      { route: '/' },
    ];
    const elsewhere = [{ route: '/quiet' }, { method: 'PUT' }, { status: 500 }].map((part) => ({
      ...of('b'),
      ...part,
    }));
    expect([...whole, ...elsewhere].filter(isPartial)).toEqual([]);
    expect(marks(source.routes('1m', { labels: { tenant: 'a' } }))).toEqual([
      ['/', false],
      ['/quiet', false],
    ]);
  },
);

test('a value with a name is marked while its completions find no series', () => {
  const of = (tenant) => ({ labels: { tenant } });
  const sent = [of('a'), of('b'), ...Array(300).fill(of('b')), { ...of('a'), status: 404 }];
  const { tally, clock, serve } = tallyAfter({ labels: ['tenant'], maxSeries: 2 }, sent);
  expect(marks(tally.breakdown('1m', 'tenant')).filter(([, partial]) => partial)).toEqual([
    ['a', true],
  ]);
  clock.now += 20 * SECOND;
  serve(of('a'));
  expect(tally.timeline('30s', '10s', of('a')).map(({ partial }) => partial)).toEqual([
    true,
    false,
    false,
  ]);
  clock.now += MINUTE;
  expect(['1m', '5m'].map((window) => tally.stats(window, of('a')).partial)).toEqual([false, true]);
});

test('past the room for (other), methods and statuses are marked, but not classes', () => {
  const sent = Array.from({ length: 80 }, (_, at) => ({ route: `/${at}`, status: 400 + at }));
  const { tally } = tallyAfter({ maxSeries: 1 }, sent);
  const filters = [{ status: 479 }, { method: 'GET' }, { status: '4xx' }, { status: 500 }];
  expect(filters.map((filter) => tally.stats('1m', filter).partial)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("a watch's event says when its figure may be short", async () => {
  const sent = [of('a'), ...Array(200).fill({ ...of('b'), status: 500 })];
  const { tally } = tallyAfter({ labels, maxLabelValues: 1 }, sent);
  const listener = vi.fn();
  tally.watch({ metric: 'errorRate', window: '1m', above: 0.5, filter: of('b') }, listener);
  await expect
    .poll(() => listener.mock.calls[0]?.[0])
    .toMatchObject({ state: 'above', partial: true });
  tally.close();
});

test('a read that lasts until one of its series has lost its memory says that it is partial', () => {
  const { tally, clock, serve } = tallyAfter({ labels, maxLabelValues: 2 }, [of('a'), of('b')]);
  clock.now += 2 * HOUR;
  serve(of('a'));
  const read = statsOf(tallyState(tally).reader, clock.now, '24h');
  read.next();
  for (let second = 0; second < 180; second++, clock.now += SECOND) serve(of('c'));
  serve({ ...of('c'), route: '/in-the-slot-of-b' });
  expect(runNow(read)).toMatchObject({ count: 2, partial: true });
  expect(tally.stats('24h')).toMatchObject({ count: 184, partial: false });
});
