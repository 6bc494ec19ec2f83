// A store that loses, spoils or refuses records.
import { crc32 } from 'node:zlib';
import { joinFleet, openFleet } from 'tallyring/fleet';
import { beforeEach, describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, manualClock, SECOND } from '../support/clock.js';
import { addsRecords, intercepted, memoryStore, restore } from './memory-store.js';
import { member, publishOnlyOnFlush } from './support.js';

let clock;
let store;
let records;
beforeEach(() => {
  publishOnlyOnFlush();
  clock = manualClock();
  store = memoryStore();
  ({ records } = store);
});

const named = (form) => [...records.keys()].filter((name) => form.test(name));

/** What an exporter would serve: the total, or nothing. */
async function served({ fleet }) {
  const snapshot = await fleet.snapshot();
  return snapshot.health().outdated ? undefined : snapshot.counts().total;
}

/** Ten rounds of 1,000 requests, each to a route of its own. */
async function closedMember() {
  const { serve, fleet } = await member(store, clock);
  for (let record = 0; record < 10; record++) {
    clock.now += SECOND;
    serve(1000, { route: `/${record}` });
    await (record < 9 ? fleet.flush() : fleet.close());
  }
}

/** Each visitor compacts what is due. */
async function visitAfter(...waits) {
  for (const wait of waits) {
    clock.now += wait;
    await (await member(store, clock)).fleet.close();
  }
}

describe('after a restore from an old backup', () => {
  test.each([6 * MINUTE, 5 * DAY])(
    'a member that a newcomer finds dead for %i ms loses nothing',
    async (age) => {
      const first = await member(store, clock);
      first.serve(1000);
      await first.fleet.flush();
      const backup = new Map(records);
      clock.now += age;
      first.serve(9000);
      await first.fleet.flush();
      restore(records, backup);

      const newcomer = await member(store, clock);
      expect((await newcomer.fleet.snapshot()).health().members).toHaveLength(1);
      await first.fleet.flush();
      for (const { fleet } of [newcomer, first]) {
        const snapshot = await fleet.snapshot();
        const inHour = age < HOUR ? 10_000 : 9000;
        expect(snapshot.counts()).toMatchObject({ minute: 9000, hour: inHour, total: 10_000 });
        expect([snapshot.stats('1h').count, snapshot.stats('24h').count]).toEqual([inHour, inHour]);
      }
    },
  );

  test('nor does one whose old state the newcomer archives', async () => {
    const first = await member(store, clock);
    first.serve(1000);
    await first.fleet.flush();
    await visitAfter(20 * MINUTE);
    const backup = new Map(records);
    clock.now += 5 * DAY;
    first.serve(9000);
    await first.fleet.flush();
    restore(records, backup);

    const newcomer = await member(store, clock);
    expect(named(/^states.archive/)).toHaveLength(1);
    await first.fleet.flush();
    expect(await served(newcomer)).toBe(10_000);
    expect((await newcomer.fleet.snapshot()).series()[0].count).toBe(10_000);
  });

  test('a process that has never read is outdated until the others have had time', async () => {
    const [first, second] = [await member(store, clock), await member(store, clock)];
    const backup = new Map(records);
    second.serve(5);
    for (const { fleet } of [first, second]) await fleet.flush();
    restore(records, backup);
    expect((await first.fleet.snapshot()).health().reason).toMatch(/has lost records of this/);
    await second.fleet.flush();
    expect((await second.fleet.snapshot()).health().reason).toMatch(/has just lost records/);
    clock.now += 2 * SECOND + 1;
    expect(await served(second)).toBe(5);
  });

  test('a reader puts the archive back', async () => {
    await closedMember();
    await visitAfter(HOUR, 4 * DAY, 4 * DAY, 4 * DAY);
    const reader = await member(store, clock);
    records.clear();
    await reader.fleet.snapshot();
    expect((await (await member(store, clock)).counts()).total).toBe(10_000);
  });
});

test("a member puts back the archive's blocks, though another always has the turn", async () => {
  await closedMember();
  await visitAfter(HOUR, HOUR);
  const reader = await member(store, clock);
  expect(await served(reader)).toBe(10_000);
  for (const name of named(/^blocks.archive/)) records.delete(name);
  const newcomer = await member(store, clock);
  expect(await served(newcomer)).not.toBe(10_000);
  for (let minute = 0; minute < 11; minute++) {
    clock.now += MINUTE;
    for (const { fleet } of [newcomer, reader]) await fleet.flush();
  }
  expect(await served(newcomer)).toBe(10_000);
});

test.each([
  ["a member's totals", [], /^states.\d|\.t\./],
  ['an archive', [HOUR, HOUR], /archive/],
])(
  'whichever record of %s is cut short, readers give one total or none',
  async (_, waits, form) => {
    await closedMember();
    await visitAfter(...waits);
    const first = await member(store, clock);
    const whole = new Map(records);
    const answers = new Set();
    for (const path of named(form)) {
      restore(records, whole);
      records.set(path, whole.get(path).slice(0, -5));
      const errors = [];
      const fleet = await openFleet({
        store,
        clock,
        onError: ({ message }) => errors.push(message),
      });
      const { outdated, reason } = (await fleet.snapshot()).health();
      const naming = expect.stringContaining(path.split('/')[1]);
      if (outdated) expect([reason, errors[0]]).toEqual([naming, naming]);
      answers.add(await served({ fleet })).add(await served(first));
    }
    expect(answers).toEqual(new Set([undefined, 10_000]));
  },
);

test("a member that has read a dead member's rows puts them back when their block is removed", async () => {
  await closedMember();
  const first = await member(store, clock);
  for (const name of named(/\.t\./)) records.delete(name);
  const seriesOfNewReader = async () =>
    (await (await openFleet({ store, clock })).snapshot()).series();
  expect((await seriesOfNewReader()).length).toBeLessThan(10);
  clock.now += 10 * MINUTE;
  await first.fleet.flush();
  expect(await seriesOfNewReader()).toHaveLength(10);
});

test("without a block of a closed member's windows, the loss is reported and the rest is kept", async () => {
  await closedMember();
  records.delete(named(/\.c0\.\d+\.0\.0$/)[0]);
  const { fleet, errors } = await member(store, clock);
  for (let read = 0; read < 2; read++) {
    const snapshot = await fleet.snapshot();
    const figures = [snapshot.counts().total, snapshot.series().length, snapshot.stats('1h').count];
    expect(figures).toEqual([10_000, 10, 9000]);
    expect(['1h', '2s'].map((window) => snapshot.stats(window).partial)).toEqual([true, false]);
  }
  expect(errors).toEqual([expect.stringMatching(/lacks windows of member/)]);
});

test("without a block of a closed member's arrivals, counts say so and bounds hold the truth", async () => {
  await closedMember();
  const whole = await (await openFleet({ store, clock })).snapshot();
  records.delete(named(/\.a0\.\d+\.0\.0$/)[1]);
  const { fleet, counts } = await member(store, clock);
  const short = await fleet.snapshot();
  expect([whole.counts().partial, short.count('1m')]).toEqual([undefined, 9000]);
  expect(short.counts()).toMatchObject({ total: 10_000, partial: true });
  expect(short.bounds('1m')).toEqual({ min: 9000, max: 10_000 });
  expect(short.bounds('2s')).toEqual(whole.bounds('2s'));
  clock.now += 2 * HOUR;
  await fleet.flush();
  expect(await counts()).toEqual({ second: 0, minute: 0, hour: 0, total: 10_000 });
});

test('what a member sends does not grow while the store refuses it', async () => {
  const sizes = [];
  const connection = intercepted(store, (method, call, args) => {
    if (clock.now === manualClock().now || !addsRecords(method, args)) return call();
    sizes.push(args[0].removes.length);
    return Promise.reject(new Error('OOM'));
  });
  const { serve, fleet } = await member(connection, clock);
  for (let second = 0; second < 300; second++) {
    clock.now += SECOND;
    serve(1);
    await expect(fleet.flush()).rejects.toThrow('OOM');
  }
  expect(sizes[299]).toBe(sizes[199]);
});

test('a busy member is not behind when a second, a minute and an hour close at once', async () => {
  const behind = [];
  const connection = intercepted(store, (_, call, [{ states = [] }]) => {
    behind.push(...states.filter(({ text }) => String(text).includes('isBehind')));
    return call();
  });
  clock.now += HOUR - (clock.now % HOUR) - SECOND / 2;
  const { tally, fleet } = await member(connection, clock);
  for (let request = 0; request < 60_000; request++) {
    const completion = { method: 'GET', route: `/${request % 300}`.padEnd(200, 'x'), status: 200 };
    tally.end(tally.begin() - 1.06 ** Math.floor(request / 300), {
      ...completion,
      key: String(request % 999).padEnd(100),
    });
  }
  clock.now += SECOND;
  await fleet.flush();
  expect(behind).toEqual([]);
});

test.each([1, 2, 3, 4])(
  'after a wipe, a member that is killed at call %i of writing again holds nobody up',
  async (lastCall) => {
    let calls = -Infinity;
    const dying = intercepted(store, (_, call) =>
      ++calls > lastCall ? Promise.reject(new Error('killed')) : call(),
    );
    const [killed, other] = [await member(dying, clock), await member(store, clock)];
    for (let minute = 0; minute < 50; minute++) {
      for (let route = 0; route < 400; route++) killed.serve(1, { route: `/${route}` });
      clock.now += MINUTE;
      for (const { fleet } of [killed, other]) await fleet.flush();
    }
    expect(await served(other)).toBe(20_000);
    records.clear();
    calls = 0;
    await expect(killed.fleet.flush()).rejects.toThrow('killed');
    await other.fleet.flush();
    expect(await served(other)).toBeUndefined();
    clock.now += 2 * SECOND + 1;
    await other.fleet.flush();
    for (const each of [other, await member(store, clock)]) {
      expect(await served(each)).toBe(20_000);
      expect((await each.fleet.snapshot()).series()).toHaveLength(400);
    }
  },
);

test('while writes fail and reads work, members and mere readers are outdated', async () => {
  let full = false;
  const refusing = intercepted(store, (method, call, args) =>
    full && addsRecords(method, args) ? Promise.reject(new Error('OOM')) : call(),
  );
  const only = await member(refusing, clock);
  const reader = await openFleet({ store, clock });
  full = true;
  clock.now += 3 * SECOND;
  only.serve(800);
  await expect(only.fleet.flush()).rejects.toThrow('OOM');
  expect((await only.fleet.snapshot()).health().reason).toMatch(/cannot publish: .*OOM/);
  expect((await reader.snapshot()).health().reason).toMatch(/no member is publishing/);
  full = false;
  await only.fleet.flush();
  expect([await served(only), await served({ fleet: reader })]).toEqual([800, 800]);
});

test('a process that could not write for a week, and was archived, is counted once', async () => {
  let refusing = false;
  const connection = intercepted(store, (method, call, args) =>
    refusing && addsRecords(method, args) ? Promise.reject(new Error('EROFS')) : call(),
  );
  const { serve, fleet } = await member(connection, clock);
  serve(5);
  await fleet.flush();
  await visitAfter(HOUR);
  refusing = true;
  serve(2);
  await expect(fleet.flush()).rejects.toThrow('EROFS');
  await visitAfter(4 * DAY, 4 * DAY);
  refusing = false;
  await fleet.flush();
  expect(await served({ fleet })).toBe(7);
});

test('a process that returns just as its tombstone is being dropped is counted once', async () => {
  const paused = await member(store, clock);
  paused.serve(5);
  await paused.fleet.flush();
  await visitAfter(2 * HOUR, 2 * HOUR, 4 * DAY);
  let returned;
  const connection = intercepted(store, async (_, call, [{ states }]) => {
    if (states?.some(({ name }) => name === 'archive') && !returned) {
      paused.serve(2);
      returned = paused.fleet.flush();
      await returned;
    }
    return call();
  });
  clock.now += 2 * HOUR;
  const compactor = await member(connection, clock);
  expect([returned !== undefined, await served(compactor)]).toEqual([true, 7]);
});

test('a tally that closed and was archived can join again', async () => {
  const { tally, serve, fleet } = await member(store, clock);
  serve(5);
  await fleet.close();
  await visitAfter(HOUR, 4 * DAY, 4 * DAY);
  serve(2);
  expect(await served({ fleet: await joinFleet(tally, { store, clock }) })).toBe(7);
});

test("a later release's rows, fields and tracks are passed over", async () => {
  await closedMember();
  const lineOf = (value) => `${JSON.stringify(value)}\n`;
  for (const [name, text] of records) {
    const [envelope, head, ...rows] = text
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    head.blocks?.push(['z0', 1, 1, 0, 0, 1]);
    const body = [{ ...head, zone: 'a' }, ...rows, ['gauge', 'queue', 3]].map(lineOf).join('');
    records.set(name, lineOf({ ...envelope, crc32: crc32(body) }) + body);
  }
  for (const wait of [0, HOUR, HOUR]) {
    clock.now += wait;
    const { fleet, errors } = await member(store, clock);
    const { count } = (await fleet.snapshot()).stats('24h');
    expect([await served({ fleet }), count, errors]).toEqual([10_000, 10_000, []]);
  }
});
