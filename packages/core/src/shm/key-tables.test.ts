import { expect, test } from 'vitest';
import { seeded } from '../../../../test/support/random.js';
import { expectHonestTop } from '../../../../test/support/top.js';
import { runNow } from '../pacing.ts';
import { KEY_WINDOWS } from '../query/reader.ts';
import { mergeKeySlices, topOf } from '../query/top.ts';
import { KEY_TABLES_BYTES, KEYS } from './key-layout.ts';
import { KeyTables } from './key-tables.ts';

const routeOf = (id) => `/${id}`;

function createShards(count) {
  const buffer = new SharedArrayBuffer(count * KEY_TABLES_BYTES);
  const shards = Array.from(
    { length: count },
    (_, index) => new KeyTables(buffer, index * KEY_TABLES_BYTES),
  );
  const keySlices = (...range) => shards.flatMap((shard) => [...shard.slices(...range, routeOf)]);
  const top = (second, n = 100, window = '1m') =>
    runNow(topOf({ keySlices }, second * 1000 + 999, window, n));
  return { buffer, shards, keySlices, top };
}

const crowd = Array.from({ length: 60_000 }, (_, index) => `10.0.${index % 2000}`);

test.each([
  [1, 'in turn'],
  [1, 'in bursts'],
  [1, 'at random'],
  [8, 'in bursts'],
  [8, 'at random'],
])('a client at 150 comes before 2,000 at 30, on %i shards, called %s', (count, order) => {
  const random = seeded(count);
  const { shards, top } = createShards(count);
  const keys = [...(order === 'in bursts' ? crowd.toSorted() : crowd), ...Array(150).fill('heavy')];
  const evenly = (index) => (index < 60_000 ? index / 60_000 : (index - 60_000) / 150);
  const requests = keys
    .map((key, index) => ({ key, at: order === 'at random' ? random.next() : evenly(index) }))
    .sort((a, b) => a.at - b.at);
  for (const { key, at } of requests) {
    random.pick(shards).add(key, Math.floor(at * 60), key === 'heavy' ? 429 : 200, 3);
  }
  const found = top(59);
  expectHonestTop(found, keys);
  const [first, second] = found.keys;
  expect(first).toMatchObject({ key: 'heavy', route: '/3' });
  expect(first.statuses['4xx']).toBe(first.count - first.error);
  expect(second.count).toBeLessThan(count === 1 ? 60 : 100);
});

test.each([1, 2, 3])('the guarantees survive merging twice, as in a fleet (seed %i)', (seed) => {
  const random = seeded(seed);
  const members = [createShards(2), createShards(1), createShards(3)];
  const keys = [];
  for (let index = 0; index < 30_000; index++) {
    const key =
      index % 90 === 0 ? 'thin' : `k${Math.floor(random.logUniform(1, 10 ** (seed + 2)))}`;
    random.pick(random.pick(members).shards).add(key, Math.floor(index / 500) - 60, 200, 0);
    keys.push(key);
  }
  const keySlices = (...range) => members.map((one) => mergeKeySlices(one.keySlices(...range)));
  expectHonestTop(runNow(topOf({ keySlices }, -1, '1m', 100)), keys);

  const { floor, keys: listed } = mergeKeySlices(keySlices(KEY_WINDOWS[0], -60_000, -1));
  const unlisted = new Map();
  for (const key of keys) unlisted.set(key, (unlisted.get(key) ?? 0) + 1);
  for (const { key } of listed) unlisted.delete(key);
  expect(Math.max(...unlisted.values())).toBeLessThanOrEqual(floor);
});

test('statuses and routes add up over slices and shards', () => {
  const { shards, top } = createShards(2);
  // The most frequent route leads in no slice.
  [101, 200, 304, 404, 499, 503].forEach((status, index) => {
    for (const route of [index, index, 9]) shards[index % 2].add('a', index * 10, status, route);
  });
  const statuses = { '2xx': 3, '3xx': 3, '4xx': 6, '5xx': 3 };
  expect(top(59).keys).toEqual([
    { key: 'a', count: 18, error: 0, statuses, refused: 0, route: '/9' },
  ]);
});

test('the main route is found among more routes than an entry has room for', () => {
  const random = seeded(5);
  const { shards, top } = createShards(1);
  for (let index = 0; index < 2000; index++) {
    shards[0].add('a', 0, 200, index > 100 && index % 5 === 0 ? 77 : random.int(0, 50));
  }
  expect(top(0).keys[0].route).toBe('/77');
});

test('a table that is reused keeps nothing of its last slice', () => {
  const { shards, top } = createShards(1);
  for (const key of crowd.slice(0, 6000)) shards[0].add(key, 0, 500, 1);
  for (const key of crowd.slice(0, KEYS + 1)) shards[0].add(key, 70, 200, 2);
  const statuses = { '2xx': 1, '3xx': 0, '4xx': 0, '5xx': 0 };
  const { keys } = top(70, 1000);
  expect(keys).toHaveLength(KEYS);
  for (const entry of keys) expect(entry).toMatchObject({ count: 1, statuses, route: '/2' });
});

test('keys of every length come back as they went in', () => {
  const { shards, top } = createShards(1);
  const keys = Array.from({ length: KEYS }, (_, n) => 'ÿ'.repeat(n % 128) + '\0a\uffffé'[n >> 7]);
  for (const key of [...keys, ...keys]) shards[0].add(key, 0, 200, 0);
  expect(top(0, KEYS).keys.map(({ key, count }) => [key, count])).toEqual(
    keys.toSorted().map((key) => [key, 2]),
  );
});

test('reading and repairing write nothing to tables that were never used', () => {
  const { buffer, shards, top } = createShards(1);
  shards[0].repair();
  expect(top(0).keys).toEqual([]);
  expect(new Int32Array(buffer).some((word) => word !== 0)).toBe(false);
});
