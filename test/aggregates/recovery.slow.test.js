// The edges of what a writer can put right. billing.js has the common cases, on every kind of server.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { redisRunningMean } from 'tallyring/redis';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, manualClock } from '../support/clock.js';
import { findProgram } from '../support/programs.js';
import { MONTHS, openWriter, runJobs } from './billing.js';
import { connect, intercepted, skippableTime, snapshot, standalone } from './deployments.js';

const program = findProgram('redis-server');
const META = 'tallyring:v1:{shop}:windows:usage';

async function setUp(options) {
  const deployment = await standalone(program);
  const { admin } = deployment;
  const join = async (more) => openWriter(await connect(deployment), { ...options, ...more });
  return { deployment, admin, join, writer: await join(), rollBack: await snapshot(admin) };
}

async function send({ write, usage }, events) {
  write(events);
  await usage.flush();
}

/** About 0.3 kB a key, however well it is compressed. */
async function sendLongKeys({ usage }, count) {
  for (let key = 0; key < count; key++) {
    usage.write({ ts: Date.now(), key: randomBytes(300).toString('base64') });
  }
  await usage.flush();
}

describe.skipIf(!program)('after Redis has gone back', () => {
  test('a quiet writer has kept two hours, and says once how many older events are lost', async () => {
    const skip = skippableTime();
    const { writer, rollBack } = await setUp();
    await send(writer, 300);
    skip(1.5 * HOUR);
    await send(writer, 20);
    skip(HOUR);
    await send(writer, 1);
    await rollBack();
    await expect(writer.usage.flush()).rejects.toThrow("lost 300 events of 'usage'");
    await rollBack();
    await writer.usage.flush();
    expect(await writer.billed()).toBe(21);
    expect(writer.usage.health()).toMatchObject({ losses: 1, lost: 300, rollbacks: 2 });
  });

  test('a busy writer has kept ten minutes, however long Redis was away', async () => {
    const skip = skippableTime();
    const { writer, rollBack } = await setUp();
    await sendLongKeys(writer, 1000);
    skip(2 * MINUTE);
    await sendLongKeys(writer, 5000);
    skip(9 * MINUTE);
    await writer.usage.flush();
    await rollBack();
    skip(5 * HOUR);
    await expect(writer.usage.flush()).rejects.toThrow('lost 1000 events');
    expect(await writer.billed()).toBe(5000);
  });

  test('a very busy writer has kept three minutes', async () => {
    const skip = skippableTime();
    const { writer, rollBack } = await setUp();
    await sendLongKeys(writer, 1000);
    skip(MINUTE);
    await sendLongKeys(writer, 30_000);
    skip(2.25 * MINUTE);
    await writer.usage.flush();
    await rollBack();
    await expect(writer.usage.flush()).rejects.toThrow('lost 1000 events');
  });

  test('no more than 64 MB were kept', async () => {
    const { writer, rollBack } = await setUp({ settings: { maxKeys: 300_000 } });
    await sendLongKeys(writer, 220_000);
    await rollBack();
    await expect(writer.usage.flush()).rejects.toThrow('no longer kept');
    const { lost, panes } = writer.usage.health();
    expect(lost + panes).toBe(220_000);
    expect(panes * 300).toBeGreaterThan(56e6);
    expect(panes * 300).toBeLessThan(64e6);
  });

  test('the events of a process that has closed are reported at once, and a killed one’s later', async () => {
    const skip = skippableTime();
    const { deployment, join, writer, admin } = await setUp();
    const client = await connect(deployment);
    const [closed, killed] = [await join(), await openWriter(client)];
    const rollBack = await snapshot(admin);
    await send(closed, 700);
    await closed.store.close();
    await send(killed, 40);
    client.disconnect();
    await send(writer, 2);
    await rollBack();
    await expect(writer.usage.flush()).rejects.toThrow(/lost 700 events .* other processes/);
    skip(2 * MINUTE);
    await expect(writer.usage.flush()).rejects.toThrow('lost 40 events');
    expect([await writer.billed(), writer.usage.health().lost]).toEqual([2, 740]);
  });

  test('the latest of many jobs are watched, not the first', async () => {
    const { writer, admin } = await setUp();
    let rollBack;
    for (let job = 0; job < 45; job++) {
      if (job === 40) rollBack = await snapshot(admin);
      const other = await openWriter(admin);
      await send(other, 100);
      await other.store.close();
      await send(writer, 1);
    }
    await rollBack();
    await expect(writer.usage.flush()).rejects.toThrow('lost 500 events');
  });

  test('to when the collection was deleted, its events are reported', async () => {
    const { writer, join, admin } = await setUp();
    await writer.store.delete('usage');
    const rollBack = await snapshot(admin);
    const later = await join();
    await send(later, 1000);
    await rollBack();
    await expect(later.usage.flush()).rejects.toThrow('was deleted');
    expect(later.errors).toEqual(["'usage' was deleted, and 1000 events were dropped"]);
  });

  test('a later reading wins over one that was repeated, or that has a stamp where it has none', async () => {
    const { deployment, admin, writer, rollBack } = await setUp();
    let meanwhile;
    const client = intercepted(await connect(deployment), async (sendScript) => {
      const [reply, act] = [await sendScript(), meanwhile];
      meanwhile = undefined;
      return act ? act().then(() => Promise.reject(new Error('read ECONNRESET'))) : reply;
    });
    const { readings } = await openWriter(client);
    await readings.set('b', 'total', { value: 20, ts: 1 });
    meanwhile = () => writer.readings.set('a', 'total', { value: 30, ts: 2 });
    await readings.set('a', 'total', { value: 20, ts: 1 });
    await rollBack();
    await admin.hset('tallyring:v1:{shop}:readings', '["b","total"]', '{"value":30,"ts":2}');
    for (const store of [readings, writer.readings]) await store.delete('c', 'total');
    for (const name of ['a', 'b'])
      expect(await readings.get(name, 'total')).toEqual({ value: 30, ts: 2 });
  });

  test('to nothing at all, that is a loss, and the kept batches return', async () => {
    const { writer, admin } = await setUp();
    await send(writer, 500);
    await admin.flushall();
    await expect(writer.store.close()).rejects.toThrow('lost or deleted earlier events');
    expect(await writer.billed()).toBe(500);
  });

  test('events that had found no room are not counted again', async () => {
    const { writer, join, admin } = await setUp({ settings: { maxKeys: 1 } });
    const other = await join();
    await send(other, 1);
    const rollBack = await snapshot(admin);
    writer.usage.write({ ts: Date.now(), key: 'no room' });
    await expect(writer.usage.flush()).rejects.toThrow('no room');
    await rollBack();
    await writer.usage.flush();
    expect(writer.usage.health()).toMatchObject({ overflowed: 1, rollbacks: 1 });
  });

  test('a mean counts what it no longer kept as failed, and never sends a rejected value', async () => {
    const skip = skippableTime();
    const { writer, admin, rollBack } = await setUp();
    const { mean, errors } = writer;
    await Promise.all(Array.from({ length: 500 }, () => mean.add(1000)));
    skip(3 * HOUR);
    // Old entries go when the idle writer next looks at its receipt.
    await admin.config('RESETSTAT');
    await vi.waitUntil(async () => /cmdstat_eval/.test(await admin.info('commandstats')), 15_000);
    await mean.add(2);
    await admin.config('SET', 'maxmemory', 1);
    await expect(mean.add(77)).rejects.toThrow('OOM');
    await admin.config('SET', 'maxmemory', 0);
    await rollBack();
    expect(await mean.add(4)).toBe(3);
    expect(await mean.health()).toMatchObject({ failed: 501 });
    expect(errors).toEqual([
      expect.stringMatching(/means may lack 1 values: OOM/),
      expect.stringMatching(/sends 1 writes again, and 500 are lost/),
    ]);
  });

  test('a process that has been idle for an hour puts its reading back in time', async () => {
    const skip = skippableTime();
    const { deployment, writer, admin } = await setUp();
    let onReply;
    const client = intercepted(await connect(deployment), (script) => script().finally(onReply));
    const idle = await openWriter(client);
    const nextCheck = () => new Promise((resolve) => (onReply = resolve));
    await writer.post('a', 100);
    const rollBack = await snapshot(admin);
    await idle.post('a', 200);
    await nextCheck();
    skip(HOUR);
    await nextCheck();
    await writer.post('b', 1);
    await rollBack();
    expect(await writer.post('a', 250)).toBe(50);
  });

  test("a delta waits for another process's later reading, and a reset stays", async () => {
    const { writer, join, admin } = await setUp();
    const other = await join();
    await Promise.all([writer.post('a', 100), writer.post('replaced', 900)]);
    const rollBack = await snapshot(admin);
    expect([await writer.post('a', 150), await other.post('a', 200)]).toEqual([50, 50]);
    await writer.readings.delete('replaced', 'total');
    await rollBack();
    const used = await Promise.all([writer.post('a', 250), writer.post('replaced', 5)]);
    expect(used).toEqual([50, 5]);
  });
});

describe.skipIf(!program)('nothing is sent again', () => {
  test('when the receipts have gone and the events have not', async () => {
    const { writer, admin } = await setUp();
    await send(writer, 500);
    await admin.del(META);
    await expect(writer.usage.flush()).rejects.toThrow('evicted');
    await send(writer, 1);
    expect(await writer.billed()).toBe(501);
  });

  test('to a collection that was deleted and made anew', async () => {
    const { writer, join, admin } = await setUp();
    await send(writer, 500);
    const { store } = await join();
    await store.delete('usage');
    await store.create(MONTHS);
    writer.write(3);
    await expect(writer.usage.flush()).rejects.toThrow('deleted earlier events');
    expect([await writer.billed(), await admin.ttl(META)]).toEqual([3, -1]);
  });

  test('to one that commit 9b69e5e made anew, which deletes the receipts', async () => {
    const { writer, admin } = await setUp();
    await send(writer, 500);
    const [shape, limits] = await admin.hmget(META, 'shape', 'limits');
    await admin.del(META, `${META}:keys`, ...(await admin.keys(`${META}:pane*`)));
    await admin.hset(META, { shape, limits, epoch: '1.1' });
    writer.write(3);
    await expect(writer.usage.flush()).rejects.toThrow('deleted earlier events');
    expect(await writer.billed()).toBe(3);
  });

  test('by a writer that was idle for longer than its receipt is kept', async () => {
    const { writer, join, admin } = await setUp();
    await send(writer, 500);
    const [id] = await admin.zrange(`${META}:writers`, 0, 0);
    await admin.zadd(`${META}:writers`, Date.now() - 31 * DAY, id);
    await send(await join(), 1);
    expect(await admin.hexists(META, `receipt:${id}`)).toBe(0);
    const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 31 * DAY);
    onTestFinished(() => now.mockRestore());
    await send(writer, 20);
    expect([await writer.billed(), writer.errors]).toEqual([521, []]);
  });

  test('at exit to another database than the app selected', async () => {
    const deployment = await standalone(program);
    const [output] = await runJobs(deployment, ['select']);
    expect(output).toMatch(/ends with 1250 events .* does not find the collection/);
    expect(await deployment.admin.dbsize()).toBe(0);
  });
});

test.skipIf(!program).each(['ioredis', 'node-redis'])(
  'idle writers do not hold up a quit of %s in an outage',
  async (name) => {
    const deployment = await standalone(program);
    const client = await connect(deployment, name);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const writer = await openWriter(client);
    await Promise.all([send(writer, 1), writer.mean.add(1), writer.post('a', 1)]);
    const away = new Promise((resolve) => client.once('reconnecting', resolve));
    const sent = vi.spyOn(client, name === 'ioredis' ? 'evalsha' : 'evalSha');
    await deployment.stop();
    await away;
    vi.advanceTimersByTime(5000);
    expect(sent).not.toHaveBeenCalled();
  },
);

test.skipIf(!program)('a mean for each request is one writer', async () => {
  const { admin } = await standalone(program);
  for (let request = 0; request < 50; request++) await redisRunningMean(admin).add(1);
  expect(await admin.hvals('tallyring:v1:{default}:means:receipts')).toEqual(['50 ']);
});

test.skipIf(!program)('a closed client fails a flush only if events are waiting', async () => {
  const client = await connect(await standalone(program));
  const writer = await openWriter(client);
  await send(writer, 1);
  await client.quit();
  await writer.usage.flush();
  writer.write(1);
  await expect(writer.store.close()).rejects.toThrow('closed');
});

describe.skipIf(!program)('days that commit 9b69e5e stored by their first instant', () => {
  test.each(['Pacific/Kiritimati', 'Pacific/Auckland', 'UTC', 'Pacific/Pago_Pago'])(
    'are read, added to and expired in %s, though hosts were an hour apart',
    async (timeZone) => {
      const clock = manualClock();
      const { writer, admin } = await setUp({ clock, settings: { size: 'day', timeZone } });
      const { usage } = writer;
      const starts = [];
      for (let day = 0; day < 300; day++, clock.now += DAY) {
        starts.push(usage.write({ ts: clock.now, key: 'a' }).first);
      }
      for (const start of starts.flatMap((start) => [start - HOUR, start, start + HOUR])) {
        admin.zadd(`${META}:panes`, start, start);
        admin.hset(`${META}:pane:${start}`, '"a"', '10 10 1 1');
      }
      await admin.ping();
      expect(await usage.read()).toMatchObject(starts.map((start) => ({ start, count: 31 })));
      expect(await usage.read({ ts: starts[7] })).toMatchObject([{ start: starts[7], count: 31 }]);
      for (let day = 0; day < 110; day++, clock.now += DAY)
        usage.write({ ts: clock.now, key: 'b' });
      const kept = await usage.read({ key: 'a' });
      expect(kept.length).toBeLessThan(300);
      expect(kept.filter(({ count }) => count !== 31)).toEqual([]);
    },
  );
});

test.skipIf(!program)(
  'a script touches only its KEYS, with the commands that the docs list',
  async () => {
    const docs = readFileSync(new URL('../../docs/aggregates.md', import.meta.url), 'utf8');
    const rulesOf = (store) =>
      new RegExp(`^\\| ${store} +\\| \`(.*)\``, 'm').exec(docs)[1].split(' ');
    const deployment = await standalone(program);
    const { admin } = deployment;
    const client = await connect(deployment);
    const monitor = await admin.monitor();
    onTestFinished(() => monitor.disconnect());
    const undeclared = [];
    let declared = [];
    monitor.on('monitor', (_, [command, ...args], source) => {
      if (/^eval/i.test(command)) declared = args.slice(2, 2 + Number(args[1]));
      else if (source === 'lua' && args[0]?.includes('{') && !declared.includes(args[0])) {
        undeclared.push(args[0]);
      }
    });
    const clock = manualClock();
    const settings = { size: '1h', step: '30m', expiration: '1h', maxPanes: 150 };
    const writer = await openWriter(client, { clock, settings });
    const uses = {
      async windows() {
        const { store, usage, write } = writer;
        for (const hours of [0, 3, 3]) {
          clock.now += hours * HOUR;
          write(100);
          await usage.read({ ts: clock.now, empty: 0 });
        }
        await Promise.all([
          store.names(),
          store.get('usage'),
          store.create({ ...MONTHS, ...settings }),
        ]);
        await store.delete('usage');
        await store.create({ ...MONTHS, ...settings });
        await store.close();
      },
      means: async () => [
        await writer.mean.add(1),
        await writer.mean.read(),
        await writer.mean.health(),
      ],
      deltas: async () => [await writer.post('a', 1), await writer.readings.delete('a', 'total')],
    };
    for (const [store, use] of Object.entries(uses)) {
      // A receipt that is due to be deleted.
      for (const key of [META, 'tallyring:v1:{shop}:means', 'tallyring:v1:{shop}:readings']) {
        await admin.zadd(`${key}:writers`, 1, 'old');
      }
      const rules = [...rulesOf('all three'), ...rulesOf(store)];
      await admin.acl('SETUSER', store, 'on', 'nopass', ...rules);
      await client.auth(store, 'any');
      await use();
    }
    expect([await admin.acl('LOG'), writer.errors, undeclared]).toEqual([[], [], []]);
    expect(declared).not.toEqual([]);
  },
);
