// Each event that `write` accepted is billed once, in its own period, or the store says that it is not.
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { createDelta } from 'tallyring/aggregates';
import { redisDeltaStore, redisRunningMean, redisWindowStore } from 'tallyring/redis';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY, HOUR, manualClock } from '../support/clock.js';
import { findProgram, startProgram } from '../support/programs.js';
import { cluster, connect, intercepted, PATIENCE, STORE } from './deployments.js';

const JOB = fileURLToPath(new URL('job.js', import.meta.url));
export const MONTHS = { name: 'usage', size: 'month', expiration: '400d' };
const CLIENT_NAMES = ['ioredis', 'node-redis', 'ioredis', 'node-redis'];

export async function openWriter(client, { settings, ...options } = {}) {
  const errors = [];
  const shared = { name: STORE, onError: (error) => errors.push(error.message) };
  const store = redisWindowStore(client, { ...shared, ...options });
  const usage = await store.create({ ...MONTHS, ...settings });
  const config = { inputValueKey: 'total', outputValueKey: 'used', useCache: false };
  const readings = redisDeltaStore(client, shared);
  const delta = createDelta(config, { store: readings });
  return {
    store,
    usage,
    errors,
    readings,
    mean: redisRunningMean(client, shared),
    post: async (originator, total) => {
      const { data, error } = await delta.process({ originator, data: { total } });
      return error ?? data.used;
    },
    write(events, ts = (options.clock ?? Date.now)()) {
      for (let event = 0; event < events; event++) {
        expect(usage.write({ ts, key: event % 100 })).not.toBeNull();
      }
    },
    billed: async () => (await usage.read()).reduce((sum, row) => sum + row.count, 0),
  };
}

export async function runJobs(deployment, endings, meanwhile) {
  const kind = deployment.migrate ? 'cluster' : 'standalone';
  const jobs = await Promise.all(
    endings.map(async (ending, index) => {
      const args = [JOB, kind, CLIENT_NAMES[index], deployment.port, ending];
      const job = await startProgram(process.execPath, args, { ready: /ready/, stdio: 'pipe' });
      onTestFinished(() => job.stop('SIGKILL'));
      return job;
    }),
  );
  await meanwhile?.();
  return Promise.all(
    jobs.map(async ({ child, output }) => {
      child.stdin.end();
      expect(await once(child, 'close'), output()).toEqual([0, null]);
      return output();
    }),
  );
}

/** Collections that `open` opens take the rules of `timeZone` for those of their own. */
async function withRulesOf(timeZone, open) {
  const { DateTimeFormat } = Intl;
  // biome-ignore lint/complexity/useArrowFunction: it is called with `new`
  Intl.DateTimeFormat = function (locale, options) {
    return new DateTimeFormat(locale, options.timeZoneName ? { ...options, timeZone } : options);
  };
  return open().finally(() => {
    Intl.DateTimeFormat = DateTimeFormat;
  });
}

export function billingSuite(serverName, programName, deploy) {
  const program = findProgram(programName);

  async function setUp({ clientNames = CLIENT_NAMES, around, ...options } = {}) {
    const deployment = await deploy(program);
    const writers = [];
    for (const clientName of clientNames) {
      const client = await connect(deployment, clientName);
      writers.push(await openWriter(around ? intercepted(client, around) : client, options));
    }
    const each = (work) => Promise.all(writers.map(work));
    let total = 0;
    /** Each writer sends a batch, adds to a mean and takes a meter's reading. */
    async function sendRound(events) {
      await each(async ({ write, usage, mean }) => {
        write(events / 4);
        await Promise.all([usage.flush(), mean.add(1), mean.add(3)]);
      });
      for (const { post } of writers) {
        total += 10;
        expect(await post('meter', total)).toBe(10);
      }
    }
    /** Nobody calls a writer, so each must notice by itself. */
    async function expectRestored(events, rounds) {
      const reader = await openWriter(await connect(deployment), { timeout: '30s' });
      const read = async () => [await reader.billed(), await reader.mean.read()];
      await expect.poll(read, PATIENCE).toEqual([events, { count: 8 * rounds, mean: 2 }]);
      await expect
        .poll(() => reader.readings.get('meter', 'total'), PATIENCE)
        .toMatchObject({ value: total });
      await sendRound(400);
      expect(await reader.billed()).toBe(events + 400);
      for (const { usage, errors } of writers) {
        expect(usage.health()).toMatchObject({ rollbacks: 1, losses: 0, lost: 0, pending: 0 });
        expect(errors).toContainEqual(expect.stringMatching(/gone back .* of 'usage'/));
      }
    }
    return { deployment, writers, each, sendRound, expectRestored };
  }

  describe.skipIf(!program)(`billing on ${serverName}`, { timeout: 90_000 }, () => {
    test('a crash and a restart from the last save', async () => {
      const { deployment, sendRound, expectRestored } = await setUp();
      await sendRound(2000);
      await deployment.admin.save();
      for (let round = 0; round < 9; round++) await sendRound(1000);
      await deployment.crash();
      await expectRestored(11_000, 10);
    });

    test('a failover to a replica three batches behind', async () => {
      // node-redis asks a cluster for its new shape only when a node redirects it.
      const clientNames = deploy === cluster ? Array(4).fill('ioredis') : undefined;
      const { deployment, sendRound, expectRestored } = await setUp({ clientNames });
      await sendRound(2000);
      const failOver = await deployment.lagReplica();
      for (let round = 0; round < 3; round++) await sendRound(1000);
      await failOver();
      await expectRestored(5000, 4);
    });

    test('volatile-lru evicts all that it can, and replies are lost', async () => {
      let lose;
      const { deployment, writers, each } = await setUp({
        async around(send) {
          const reply = await send();
          await lose?.();
          return reply;
        },
      });
      const { admin } = deployment;
      const send = async ({ write, usage, mean }) => {
        write(100);
        await Promise.all([usage.flush(), mean.add(1)]);
      };
      await each(send);
      await admin.set(`{${STORE}}:cache`, 'x', 'EX', 1000);

      // Each of the eight scripts has run before anything is evicted.
      let arrived = 0;
      const evicted = vi
        .waitUntil(() => arrived === 8, PATIENCE)
        .then(async () => {
          await admin.config('SET', 'maxmemory-policy', 'volatile-lru', 'maxmemory', 1);
          await vi.waitUntil(async () => /expires=0/.test(await admin.info('keyspace')), PATIENCE);
          await admin.config('SET', 'maxmemory', 0);
          lose = undefined;
        });
      lose = () => {
        arrived++;
        return evicted.then(() => Promise.reject(new Error('read ECONNRESET')));
      };
      await each(send);
      expect(await admin.exists(`{${STORE}}:cache`)).toBe(0);
      expect(await writers[0].billed()).toBe(800);
      expect(await writers[0].mean.read()).toEqual({ count: 8, mean: 1 });
    });

    test('jobs that quit their clients and end without close()', async () => {
      const deployment = await deploy(program);
      // node-redis's cluster client runs no script that is called after `quit`, nor sends one before.
      const endings = deploy === cluster ? Array(4).fill('destroy') : Array(4).fill('quit');
      expect(await runJobs(deployment, endings)).toEqual(Array(4).fill('ready\n'));
      const reader = await openWriter(await connect(deployment));
      expect(await reader.billed()).toBe(5000);
      if (deploy !== cluster) expect((await reader.mean.read()).count).toBe(5000);
    });

    test('jobs that cannot flush say how many events they had', async () => {
      const deployment = await deploy(program);
      const endings = ['destroy', 'destroy', 'exit', 'exit'];
      for (const output of await runJobs(deployment, endings, deployment.stop)) {
        expect(output.match(/TallyringWarning: 'usage' ends with 1250 events/g)).toHaveLength(1);
      }
    });

    test.each(['month', 'week', 'day'])("hosts that disagree on a %s's start", async (size) => {
      const deployment = await deploy(program);
      const clock = manualClock(Date.parse('2025-07-16T12:00Z'));
      const options = { clock, settings: { size, timeZone: 'America/Asuncion' } };
      // In winter, Asunción's clocks were those of La Paz until 2025, and are São Paulo's since.
      const [older, newer] = ['America/La_Paz', 'America/Sao_Paulo'];
      const hosts = [];
      for (const zone of [older, newer, older, newer]) {
        const client = await connect(deployment);
        hosts.push(await withRulesOf(zone, () => openWriter(client, options)));
      }
      const june = Date.parse('2025-06-16T12:00Z');
      for (const { write, usage } of hosts.toReversed()) {
        write(150, june);
        write(1750);
        await usage.flush();
      }
      const dates = {
        month: ['06-01', '07-01'],
        week: ['06-16', '07-14'],
        day: ['06-16', '07-16'],
      };
      for (const [index, { usage }] of hosts.entries()) {
        const startOf = (date) => Date.parse(`2025-${date}T00:00-0${index % 2 ? 3 : 4}:00`);
        const rows = [600, 7000].map((count, at) => ({ start: startOf(dates[size][at]), count }));
        expect(await usage.read({ byKey: false })).toMatchObject(rows);
        expect(await usage.read({ byKey: false, ts: june })).toMatchObject([rows[0]]);
        expect(usage.health().panes).toBe(200);
      }
    });

    test.runIf(deploy === cluster)('a new pane begins while its slot migrates', async () => {
      const clock = manualClock();
      const settings = { size: '1h', expiration: '2h' };
      const { deployment, writers, each } = await setUp({ clock, settings, timeout: '300ms' });
      const flushAll = () => each(({ usage }) => usage.flush());
      await each(({ write }) => write(25));
      await flushAll();

      const { move, finish } = await deployment.migrate();
      await each(({ write }) => write(5));
      await vi.waitFor(flushAll, PATIENCE);
      clock.now += HOUR;
      for (const step of [() => {}, () => move(2)]) {
        await step();
        await each(async ({ write, usage }) => {
          write(10);
          await expect(usage.flush()).rejects.toThrow();
        });
      }
      await finish();
      await vi.waitFor(flushAll, PATIENCE);
      const rows = await vi.waitFor(() => writers[0].usage.read({ byKey: false }), PATIENCE);
      expect(rows).toMatchObject([{ count: 120 }, { count: 80 }]);
      for (const { usage } of writers) expect(usage.health()).toMatchObject({ losses: 0 });
    });

    test.runIf(deploy === cluster)('means and baselines wait for a migration', async () => {
      const { deployment, writers, each, sendRound } = await setUp();
      await sendRound(4);
      const reader = await openWriter(await connect(deployment));
      const { move, finish } = await deployment.migrate();
      expect(await reader.mean.read()).toEqual({ count: 8, mean: 2 });
      await move(8);
      const calls = each(({ mean, post }, index) => Promise.all([mean.add(2), post(index, 5)]));
      const isRefused = async () =>
        (await deployment.admin.info('errorstats')).includes('TRYAGAIN');
      await vi.waitUntil(isRefused, PATIENCE);
      await finish();
      expect(await calls).toEqual(Array(4).fill([2, 5]));
      expect(await writers[0].mean.read()).toEqual({ count: 12, mean: 2 });
    });

    test('400 days with 1,200 new keys a day', async () => {
      const clock = manualClock();
      const { writers, each } = await setUp({ clock, timeout: '30s' });
      let refused = 0;
      for (let day = 0; day < 400; day++, clock.now += DAY) {
        await each(({ usage }, writer) => {
          for (let key = 0; key < 300; key++) {
            if (!usage.write({ ts: clock.now, key: `${day} ${writer} ${key}` })) refused++;
          }
          return usage.flush();
        });
      }
      expect([refused, writers[0].errors]).toEqual([0, []]);
      const months = await writers[0].usage.read({ byKey: false });
      expect(months.reduce((sum, { count }) => sum + count, 0)).toBe(480_000);
    });
  });
}
