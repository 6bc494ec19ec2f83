// What each adapter adds to the algorithm, which packages/limit/src/shed tests on an injected clock.
import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import { createTally } from 'tallyring';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { expectSeries, listen, rawRequest } from '../http/support/client.js';
import { startThread } from '../support/threads.js';
import { burn, FRAMEWORKS } from './frameworks.js';

const BURN_MS = 10;

async function getTenTimes(_tallyring, url) {
  for (let request = 0; request < 10; request++) {
    await (await fetch(url)).text();
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
}

describe.each(FRAMEWORKS)('%s', (_name, { build, header, shedLoad }) => {
  async function start(shed, onStart = () => {}) {
    const tally = createTally();
    onTestFinished(() => tally.close());
    const started = [];
    function handle(name) {
      started.push(name);
      onStart(name);
      if (name === 'burn') burn(BURN_MS);
      return 'ok';
    }
    const server = await build({ tally, handle, shed });
    const client = await listen(server);
    let accepted = 0;
    server.on('connection', () => accepted++);

    /** Sends each `[path, tenant]` on a connection of its own, so that the server reads all in one turn. */
    async function sendAtOnce(requests) {
      const sockets = requests.map(() => client.open(''));
      await expect.poll(() => accepted, { interval: 5 }).toBe(requests.length);
      for (const [at, [path, tenant = 'noisy']] of requests.entries())
        sockets[at].write(rawRequest(path, { headers: [`X-Tenant: ${tenant}`] }));
      return sockets;
    }
    async function answersTo(requests) {
      const sockets = await sendAtOnce(requests);
      await expect.poll(() => sockets.every((socket) => socket.heard())).toBe(true);
      return sockets.map((socket) => socket.heard());
    }
    return { tally, started, sendAtOnce, answersTo, ...client };
  }
  const flood = (count) => Array(count).fill(['/burn']);
  const statusOf = (answer) => Number(answer.slice(9, 12));
  const withStatus = (answers, status) => answers.filter((each) => statusOf(each) === status);

  test('calm requests pass, and their key is not asked for', async () => {
    const key = vi.fn();
    const { tally, url } = await start({ key });
    // From another thread, or the client would keep this loop busy.
    await once(startThread(getTenTimes, `${url}/slow`), 'exit');
    await expectSeries(tally, { 'GET /slow 200': 10 });
    // The first requests compile code, which is no calm.
    expect(key.mock.calls.length).toBeLessThan(5);
  });

  test('what waits too long is a 503 under its route, and waiting counts as latency', async () => {
    const { tally, started, answersTo } = await start({ maxWait: '10ms' });
    const answers = await answersTo(flood(60));
    const shed = withStatus(answers, 503);
    expect(shed[0]).toMatch(/^retry-after: 1\r$/im);
    await expectSeries(tally, { 'GET /burn 200': started.length, 'GET /burn 503': shed.length });
    expect([started.length + shed.length, tally.health().shed]).toEqual([60, shed.length]);
    expect(tally.stats('1m', { status: 503 }).latency.mean).toBeGreaterThan(10);
  });

  test('a quiet tenant goes ahead of a noisy one, and an ignored request ahead of both', async () => {
    const { started, answersTo } = await start({
      key: (request) => header(request, 'x-tenant'),
      ignore: (request) => header(request, 'x-tenant') === 'probe',
      maxWait: '10s',
    });
    await answersTo([...flood(30), ['/slow', 'quiet'], ['/health', 'probe']]);
    expect(started.indexOf('health')).toBeLessThan(started.indexOf('slow'));
    expect(started.indexOf('slow')).toBeLessThan(10);
    expect(started).toHaveLength(32);
  });

  test('a request whose client has left is never started', async () => {
    let sockets;
    const { tally, started, sendAtOnce } = await start({ maxWait: '10s' }, () => {
      if (started.length === 3) for (const socket of sockets.slice(20)) socket.destroy();
    });
    sockets = await sendAtOnce([...flood(20), ...Array(10).fill(['/slow'])]);
    await expectSeries(tally, { 'GET /burn 200': 20, 'GET /slow 499': 10 });
    expect([started.includes('slow'), tally.health().shed]).toEqual([false, 0]);
  });

  test('with enforce: false all are served, and those that would be shed are counted', async () => {
    const { tally, answersTo } = await start({ maxWait: '10ms', enforce: false });
    expect(withStatus(await answersTo(flood(60)), 200)).toHaveLength(60);
    await expect.poll(() => tally.health().shed).toBeGreaterThan(0);
  });

  test('a request that has waited keeps its async context, though key and ignore fail', async () => {
    const storage = new AsyncLocalStorage();
    const seen = new Set();
    const fail = () => JSON.parse('{');
    const shed = { key: fail, ignore: async () => fail(), maxWait: '10s' };
    const { tally, server, answersTo } = await start(shed, () => seen.add(storage.getStore()));
    const emit = server.emit.bind(server);
    server.emit = (...args) => storage.run({}, emit, ...args);
    expect(withStatus(await answersTo(flood(10)), 200)).toHaveLength(10);
    expect([seen.size, seen.has(undefined)]).toEqual([10, false]);
    expect(tally.health().dropped).toBeGreaterThan(10);
  });

  test('a bad option is refused by name', () => {
    const tally = createTally();
    expect(() => shedLoad({})).toThrow(/^tally must be/);
    expect(() => shedLoad(tally, { maxWait: '0ms' })).toThrow(/^maxWait must be/);
    expect(() => shedLoad(tally, { key: 'org' })).toThrow(/^key must be/);
    expect(() => shedLoad(tally, { threshold: 1 })).toThrow(/threshold/);
  });
});
