import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTally } from 'tallyring';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listen } from '../http/support/client.js';
import { burn, FRAMEWORKS } from './frameworks.js';

/** The body follows the headers, so that the parser calls the handler from an event of its own. */
function post(url) {
  const headers = { 'content-type': 'application/json', 'content-length': 2 };
  return new Promise((resolve) => {
    const outgoing = request(url, { method: 'POST', headers }, (response) =>
      response.resume().on('end', resolve),
    );
    outgoing.flushHeaders();
    sleep(5).then(() => outgoing.end('{}'));
  });
}

const get = async (url) => (await fetch(url)).text();
const SHAPES = [
  ['in the handler', 'GET', get, () => burn(10)],
  ['after an await', 'GET', get, () => sleep(2).then(() => burn(10))],
  ['after a body parser', 'POST', post, () => burn(10)],
];

describe.each(FRAMEWORKS.filter(([name]) => !/4|2/.test(name)))('%s', (_name, { build }) => {
  test.each(SHAPES)('a route that burns %s comes before slower victims', async (...shape) => {
    const [, method, send, work] = shape;
    const tally = createTally();
    onTestFinished(() => tally.close());
    async function handle(name) {
      await (name === 'burn' ? work() : sleep(300));
      return 'ok';
    }
    const { url } = await listen(await build({ tally, handle }));
    const isDone = () => tally.stats('1m', { route: '/burn' }).count >= 120;
    async function repeat(call, path) {
      while (!isDone()) await call(url + path);
    }
    const callers = (count, ...call) => Array.from({ length: count }, () => repeat(...call));
    await Promise.all([...callers(4, send, '/burn'), ...callers(10, get, '/slow')]);

    const mean = (route) => tally.stats('1m', { route }).latency.mean;
    expect(mean('/slow')).toBeGreaterThan(mean('/burn'));
    const { routes } = tally.loop('1m');
    expect(routes[0]).toMatchObject({ method, route: '/burn' });
    const shareOf = (name) => routes.find(({ route }) => route === name)?.share ?? 0;
    expect(shareOf('/burn')).toBeGreaterThan(4 * shareOf('/slow'));
    expect(shareOf('(unattributed)')).toBeGreaterThan(0);
    expect(routes.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1);
  });
});
