// A real Redis that goes back in time, or will not do all that it is asked.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { createClient as createClient4 } from 'redis4';
import { redisStore } from 'tallyring/redis';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { member, publishOnlyOnFlush, tempFolder } from '../fleet/support.js';
import { timeless } from '../fleet/timeless.js';
import { MINUTE, manualClock } from '../support/clock.js';
import { findProgram } from '../support/programs.js';
import { CLIENTS, startRedis } from '../support/redis.js';

const program = findProgram('redis-server');

async function start(options) {
  const redis = await startRedis(program, options);
  onTestFinished(redis.stop);
  const { client, close } = await CLIENTS.ioredis(redis.port);
  onTestFinished(close);
  return { ...redis, client };
}

describe.skipIf(!program)('Redis', () => {
  let clock;
  let primary;
  beforeEach(async () => {
    publishOnlyOnFlush();
    clock = manualClock();
    primary = await start({ settings: ['--repl-diskless-sync-delay', '0'] });
  });

  /** Whichever server is the primary, as an address that follows a failover is. */
  const client = {
    evalsha: (...args) => primary.client.evalsha(...args),
    eval: (...args) => primary.client.eval(...args),
  };
  const joinShop = () => member(timeless(redisStore(client, { name: 'shop' })), clock);

  /** Each notes the state to go back to, and gives a function that starts or promotes the next primary. */
  const ROLLBACKS = {
    async 'a restart from an old save'() {
      await primary.client.save();
      const [[, from], folder] = [await primary.client.config('GET', 'dir'), tempFolder()];
      copyFileSync(join(from, 'dump.rdb'), join(folder, 'dump.rdb'));
      return () => start({ settings: ['--dir', folder] });
    },
    async 'a failover to a replica that lags'() {
      const replica = await start({ settings: ['--replicaof', '127.0.0.1', `${primary.port}`] });
      await expect
        .poll(() => replica.client.info('replication'))
        .toContain('master_link_status:up');
      // It can no longer sign in, so it stays as it is.
      await primary.client.acl('SETUSER', 'default', '-psync', '-sync');
      await primary.client.client('KILL', 'TYPE', 'replica');
      return async () => (await replica.client.replicaof('NO', 'ONE')) && replica;
    },
  };

  test.each(Object.keys(ROLLBACKS))(
    'loses nothing of a running process through %s',
    async (name) => {
      const [first, reader] = [await joinShop(), await joinShop()];
      first.serve(1000);
      await first.fleet.flush();
      const nextPrimary = await ROLLBACKS[name]();
      clock.now += 5 * MINUTE;
      first.serve(9000);
      for (const { fleet } of [first, reader]) await fleet.flush();
      await primary.stop();
      primary = await nextPrimary();

      // Nobody has read, so the newcomer cannot know, and takes the others for dead.
      const newcomer = await joinShop();
      expect((await newcomer.counts()).total).toBe(1000);
      expect((await first.fleet.snapshot()).health().reason).toMatch(/has lost records/);
      for (const { fleet } of [first, reader]) await fleet.flush();
      for (const { fleet } of [newcomer, reader, await joinShop()]) {
        const snapshot = await fleet.snapshot();
        const counts = [
          snapshot.counts().total,
          snapshot.series()[0].count,
          snapshot.stats('1h').count,
        ];
        expect(counts).toEqual([10_000, 10_000, 10_000]);
      }
    },
  );

  test('names a command that its user may not run, and needs only the documented ones', async () => {
    async function errorsWith(...rules) {
      await primary.client.acl('SETUSER', 'app', 'reset', 'on', 'nopass', '~tallyring:*', ...rules);
      const options = { username: 'app', password: '-', enableReadyCheck: false };
      const limited = new Redis(primary.port, '127.0.0.1', options);
      onTestFinished(() => limited.disconnect());
      const { fleet, errors } = await member(redisStore(limited, { name: 'shop' }));
      await fleet.close();
      return errors;
    }
    expect((await errorsWith('+@read', '+@write', '+@scripting'))[0]).toMatch(
      /must be allowed TIME/,
    );
    const documented = ['evalsha', 'eval', 'time', 'hkeys', 'hget', 'hexists', 'hsetnx', 'hdel'];
    expect(await errorsWith(...documented.map((command) => `+${command}`))).toEqual([]);
  });
});

test("node-redis's callback interface is refused by name", () => {
  for (const client of [createClient4({ legacyMode: true }), createClient().legacy()]) {
    expect(() => redisStore(client, { name: 'shop' })).toThrow(
      /^client must be .* without legacyMode/,
    );
  }
});
