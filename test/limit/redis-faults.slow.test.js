import { fork } from 'node:child_process';
import { once } from 'node:events';
import { redisLimiter } from 'tallyring/redis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../support/programs.js';
import { CLIENTS, startRedis } from '../support/redis.js';
import { captureWarnings, takeMany } from './suite.js';

const program = findProgram('redis-server');

async function start(options) {
  const server = await startRedis(program, options);
  onTestFinished(() => server.stop());
  return server;
}

describe.skipIf(!program)('a limiter on Redis', () => {
  test('four processes share one limit, also when one is killed', async () => {
    const { port } = await start();
    const takers = ['ioredis', 'node-redis', 'ioredis', 'node-redis'].map((clientName) => {
      const child = fork(new URL('taker.js', import.meta.url), [clientName, `${port}`]);
      onTestFinished(() => child.kill());
      return child;
    });
    const heard = (children) =>
      Promise.all(children.map(async (child) => (await once(child, 'message'))[0]));
    async function admittedBy(children, key) {
      for (const child of children) child.send({ key, calls: 3000 });
      return (await heard(children)).reduce((sum, admitted) => sum + admitted);
    }
    await heard(takers);
    expect(await admittedBy(takers, 'first')).toBe(5000);

    const { client, close } = await CLIENTS.ioredis(port);
    onTestFinished(close);
    const observer = redisLimiter(client, { limit: 5000, window: '1h', timeout: '20s' });
    const used = async () => (await observer.peek('second')).count;
    const [victim, ...others] = takers;
    victim.send({ key: 'second', calls: 4000 });
    await expect.poll(used, { interval: 1 }).toBeGreaterThan(0);
    victim.kill('SIGKILL');
    await once(victim, 'exit');
    const before = await used();
    expect(await admittedBy(others, 'second')).toBe(5000 - before);
  });

  test('four processes whose turns take 120 ms keep the limit, with no fallback', async () => {
    const { port } = await start();
    const results = ['ioredis', 'node-redis', 'ioredis', 'node-redis'].map(async (clientName) => {
      const child = fork(new URL('stalled.js', import.meta.url), [clientName, `${port}`]);
      onTestFinished(() => child.kill());
      return (await once(child, 'message'))[0];
    });
    const all = await Promise.all(results);
    const sum = (name) => all.reduce((total, result) => total + result[name], 0);
    expect([sum('allowed'), sum('byFallback')]).toEqual([20, 0]);
  });

  test.each(Object.keys(CLIENTS))('with %s, it outlasts a kill and returns', async (clientName) => {
    captureWarnings();
    const server = await start();
    const { client, close } = await CLIENTS[clientName](server.port);
    onTestFinished(close);
    const limiter = redisLimiter(client, { limit: 5, window: '1h', timeout: '500ms' });
    expect(await takeMany(limiter, 'acme', 2)).toBe(2);

    await server.stop();
    expect(await takeMany(limiter, 'acme', 60_000)).toBe(3);
    expect((await limiter.health()).fallback).toEqual({ active: true, decisions: 60_000 });

    await start({ port: server.port });
    await expect.poll(() => limiter.health()).toMatchObject({ fallback: { active: false } });
    // The new server is told what the fallback admitted. What the client had queued came too late.
    expect(await limiter.peek('acme')).toMatchObject({ count: 3 });
    expect(await takeMany(limiter, 'other', 9)).toBe(5);
    expect(await limiter.health()).toMatchObject({ keys: 2, fallback: { decisions: 60_000 } });
  });
});
