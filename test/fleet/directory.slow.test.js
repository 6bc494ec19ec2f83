import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { directoryStore } from 'tallyring/fleet';
import { describe, expect, test } from 'vitest';
import { DAY } from '../support/clock.js';
import { memoryStore } from './memory-store.js';
import { fleetSuite } from './model.js';
import { manualDirectory, member, tempFolder } from './support.js';

describe('on a directory', () => fleetSuite(() => directoryStore(tempFolder()), [2]));
describe('in memory', () => fleetSuite(memoryStore, [3]));

test('a year of daily deploys leaves the store no larger than nine days of them', async () => {
  const { clock, folder, store } = manualDirectory();
  const sizes = [];
  for (let day = 0; day < 365; day++) {
    const members = [await member(store, clock), await member(store, clock)];
    for (const { serve, fleet, tally } of members) {
      for (const route of ['/a', '/b', '/c']) serve(100, { route, key: 'k' });
      // Every other day they are killed instead.
      await (day % 2 === 0 ? fleet.close() : fleet.flush());
      tally.close();
    }
    const files = readdirSync(folder, { recursive: true })
      .map((name) => statSync(join(folder, name)))
      .flatMap((stats) => (stats.isFile() ? [stats.size] : []));
    sizes.push([files.length, files.reduce((sum, size) => sum + size)]);
    clock.now += DAY;
  }
  expect(sizes[364][0]).toBe(sizes[8][0]);
  // The totals have gained two digits, as has the archive's number.
  expect(sizes[364][1]).toBeLessThanOrEqual(sizes[8][1] + 64);
  expect(await (await member(store, clock)).counts()).toMatchObject({ hour: 0, total: 365 * 600 });
}, 180_000);
