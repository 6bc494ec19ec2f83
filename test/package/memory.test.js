// What a process keeps and reserves. Each test needs a process of its own.
import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';

const IMPORTS = `
import { createTally } from 'tallyring';
import { createDelta, createMeter, createRunningMean, createWindowStore } from 'tallyring/aggregates';
import { createLimiter } from 'tallyring/limit';`;

function run(code, kilobytes) {
  const node = [process.execPath, '--expose-gc', '--input-type=module', '-e', IMPORTS + code];
  const args = ['-c', `${kilobytes ? `ulimit -v ${kilobytes} &&` : ''} exec "$@"`, 'sh', ...node];
  return execFileSync('sh', args, { encoding: 'utf8', stdio: 'pipe' });
}

test('no slice of a string keeps the whole alive', () => {
  const alive = run(`
    const tally = createTally({ labels: ['tenant'] });
    const limiter = createLimiter({ limit: 5, window: '1h' });
    const [meter, mean] = [createMeter(), createRunningMean()];
    const usage = createWindowStore().create({ name: 'usage', size: '1h' });
    const delta = createDelta({ inputValueKey: 'in', outputValueKey: 'out' });
    const uses = {
      method: (method) => tally.end(tally.begin(), { method, route: '/', status: 200 }),
      route: (route) => tally.end(tally.begin(), { method: 'GET', route, status: 200 }),
      others: (key) =>
        tally.end(tally.begin(), { status: 200, key, traceId: key, labels: { tenant: key } }),
      limiter: (key) => limiter.take(key),
      meter: (key) => meter.add(1, key),
      mean: (key) => mean.add(1, key),
      usage: (key) => usage.write({ ts: Date.now(), key }),
      delta: (originator) => delta.process({ originator, data: { in: 1 } }),
    };
    const held = () => (gc(), process.memoryUsage().heapUsed);
    const alive = {};
    for (const [name, use] of Object.entries(uses)) {
      const before = held();
      for (let n = 0; n < 40; n++) await use(String(n).padEnd(2e6, name).slice(0, 24));
      alive[name] = Math.round((held() - before) / 2e6);
    }
    console.log(JSON.stringify(alive));`);
  // V8 itself holds the latest subject of a regular expression.
  expect(Object.entries(JSON.parse(alive)).filter(([, strings]) => strings > 1)).toEqual([]);
});

describe.runIf(process.platform === 'linux')('under a ulimit -v of 2 GB', () => {
  test.each([
    ['createTally(OPTIONS).add()', { maxThreads: 32 }, { maxThreads: 2 }, /Lower maxThreads/],
    [
      "createLimiter({ limit: 1, window: '1m', ...OPTIONS }).take('a')",
      { maxKeys: 16e6 },
      { maxKeys: 1e5 },
      /Lower maxKeys/,
    ],
  ])('%s names the option to lower, and then works', (call, tooMuch, lowered, advice) => {
    const [first, second] = [tooMuch, lowered].map((options) =>
      call.replace('OPTIONS', JSON.stringify(options)),
    );
    const code = `try { ${first}; } catch (error) { console.log(error.message); } ${second};`;
    expect(run(code, 2 ** 21)).toMatch(advice);
  });
});
