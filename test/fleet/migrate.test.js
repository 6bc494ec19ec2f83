// The import of formats 1 and 2. samples.test.js checks what each holds.
import { crc32 } from 'node:zlib';
import { openFleet } from 'tallyring/fleet';
import { beforeEach, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, manualClock } from '../support/clock.js';
import { Increases, readCounters } from './counters.js';
import { headOf, intercepted, memoryStore } from './memory-store.js';
import { readSample, SAMPLE_TIME, SAMPLE_TOTAL } from './sample.js';
import { member, publishOnlyOnFlush } from './support.js';

const LAST_LOG = 'v2/4100-dcf0862d0e5baf7c.1.4.log';

let clock;
beforeEach(() => {
  publishOnlyOnFlush();
  clock = manualClock(SAMPLE_TIME);
});

async function figuresOf(fleet) {
  const snapshot = await fleet.snapshot();
  const series = snapshot.series().map(({ route, count }) => [route, count]);
  return [snapshot.counts(), snapshot.stats('24h'), series.sort(), snapshot.health().outdated];
}

/** Changes the head and rows of an old record, as its writer would have. */
function rewrite(records, name, change, newName = name) {
  const [envelope, ...lines] = records
    .get(name)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  change(...lines);
  const body = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  records.set(
    newName,
    `${JSON.stringify({ ...envelope, name: newName, crc32: crc32(body) })}\n${body}`,
  );
}

test.each([1, 2])(
  'a mere reader opens format %i as a member does, and writes nothing',
  async (format) => {
    const [read, joined] = [memoryStore(readSample(format)), memoryStore(readSample(format))];
    const expected = await figuresOf((await member(joined, clock)).fleet);
    expect(await figuresOf(await openFleet({ store: read, clock }))).toEqual(expected);
    expect([read.records, expected[0].total]).toEqual([readSample(format), SAMPLE_TOTAL]);
    for (const [name, text] of readSample(format)) expect(joined.records.get(name)).toBe(text);
  },
);

test.each([1, 2])(
  'an import of format %i that is cut off at any call is finished by the next',
  async (format) => {
    const expected = await figuresOf((await member(memoryStore(readSample(format)), clock)).fleet);
    for (let allowed = 0, wasCutOff = true; wasCutOff; allowed++) {
      const store = memoryStore(readSample(format));
      let calls = 0;
      // One record at a time, as in a directory.
      const dying = intercepted(store, async (method, call, [change]) => {
        if (++calls <= allowed) return call();
        if (calls === allowed + 1 && method === 'write')
          await store.write({
            blocks: change.blocks?.slice(0, 1),
            states: change.states?.slice(0, 1),
          });
        throw new Error('killed');
      });
      await member(dying, clock);
      wasCutOff = calls > allowed;
      const members = await Promise.all([member(store, clock), member(store, clock)]);
      for (const { fleet } of members) expect(await figuresOf(fleet)).toEqual(expected);
    }
  },
);

test('once it is imported, no process reads an old record, and it counts once for good', async () => {
  const store = memoryStore(readSample(2));
  await (await member(store, clock)).fleet.close();
  const folders = new Set();
  const watched = intercepted(store, (method, call, [folder]) => {
    if (method === 'get') folders.add(folder);
    return call();
  });
  for (const wait of [0, HOUR, HOUR, 4 * DAY, 4 * DAY, 4 * DAY]) {
    clock.now += wait;
    const { fleet, counts } = await member(watched, clock);
    expect((await counts()).total).toBe(SAMPLE_TOTAL);
    await fleet.close();
  }
  expect(folders).toEqual(new Set(['states', 'blocks']));

  // An old member is started again, and stores one more request.
  const name = LAST_LOG.replace('.4.', '.5.');
  rewrite(
    store.records,
    LAST_LOG,
    (head) =>
      Object.assign(head, { received: head.received + 1, time: clock.now, state: 'closed' }),
    name,
  );
  expect((await (await member(store, clock)).counts()).total).toBe(SAMPLE_TOTAL + 1);
});

test.each([
  [
    'closes',
    (records) =>
      rewrite(
        records,
        LAST_LOG,
        (head) => Object.assign(head, { state: 'closed' }),
        LAST_LOG.replace('.4.', '.5.'),
      ),
  ],
  ['is killed', () => (clock.now += 3 * MINUTE)],
])('what an old member stores during a deploy is counted once it %s', async (_, end) => {
  const all = readSample(2);
  const later = [LAST_LOG.replace('.4.', '.3.'), LAST_LOG];
  const store = memoryStore(new Map([...all].filter(([name]) => !later.includes(name))));
  clock.now = headOf(all.get(LAST_LOG.replace('.4.', '.2.'))).time;
  const { fleet, serve } = await member(store, clock);
  const increases = new Increases();
  const scrape = async () =>
    increases.scrape(readCounters(await fleet.snapshot()), { mayLeave: false }).get('received');
  const before = await scrape();
  expect(before).toBeLessThan(SAMPLE_TOTAL);

  for (const name of later) store.records.set(name, all.get(name));
  clock.now = SAMPLE_TIME;
  serve(5);
  await fleet.flush();
  expect(await scrape()).toBe(5);
  expect((await fleet.snapshot()).health().reason).toMatch(/^members of an earlier release/);
  end(store.records);
  await fleet.flush();
  expect([await scrape(), await scrape()]).toEqual([SAMPLE_TOTAL - before, 0]);
  expect((await fleet.snapshot()).health().outdated).toBe(false);
});

test('counts that an old member moves to (other) after the import stay where they were', async () => {
  const store = memoryStore(readSample(2));
  clock.now += HOUR;
  const { fleet } = await member(store, clock);
  const [, , series] = await figuresOf(fleet);
  rewrite(
    store.records,
    'v2/archive.1',
    (head, row) => {
      head.received++;
      row[1] = 'GET 200 (other) tenant=(other)';
    },
    'v2/archive.2',
  );
  const [{ total }, , after] = await figuresOf(fleet);
  expect([total, after]).toEqual([SAMPLE_TOTAL + 1, series]);
});

test('a damaged old record makes the fleet outdated, and is imported once it has been mended', async () => {
  const store = memoryStore(readSample(2));
  store.records.set('v2/archive.1', 'damaged');
  const { fleet, counts } = await member(store, clock);
  expect((await fleet.snapshot()).health().reason).toMatch(/v2.archive.1.* cannot be read/);
  store.records.set('v2/archive.1', readSample(2).get('v2/archive.1'));
  clock.now += 3 * MINUTE;
  expect([(await counts()).total, (await fleet.snapshot()).health().outdated]).toEqual([
    SAMPLE_TOTAL,
    false,
  ]);
});
