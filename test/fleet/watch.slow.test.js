import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../support/programs.js';
import { startRedis } from '../support/redis.js';
import { tempFolder } from './support.js';

const redisProgram = findProgram('redis-server');

/** It serves 20 requests a second, which fail until it reads a line. */
const MEMBER = `
  import { Redis } from 'ioredis';
  import { createTally } from 'tallyring';
  import { watchChanges } from 'tallyring/changes';
  import { directoryStore, joinFleet } from 'tallyring/fleet';
  import { redisStore } from 'tallyring/redis';

  const [place] = process.argv.slice(1);
  const store = Number(place) ? redisStore(new Redis(Number(place)), { name: 'shop' }) : directoryStore(place);
  const tally = createTally();
  watchChanges(await joinFleet(tally, { store }), ({ state, change }) => console.log(state, change.kind));
  let status = 500;
  process.stdin.on('data', () => (status = 200)).on('end', () => process.exit());
  setInterval(() => tally.end(tally.begin(), { method: 'GET', route: '/pay', status }), 50);`;

async function redisPort() {
  const redis = await startRedis(redisProgram);
  onTestFinished(() => redis.stop());
  return redis.port;
}

test.for([
  ['a folder', tempFolder],
  ['Redis', redisPort],
])(
  'on %s, one of three processes tells of a change, and another of its end once that one is killed',
  async ([name, open], { skip }) => {
    skip(name === 'Redis' && !redisProgram);
    const args = ['--input-type=module', '-e', MEMBER, String(await open())];
    const cwd = fileURLToPath(new URL('..', import.meta.url));
    const told = [];
    const members = [0, 1, 2].map(() => {
      const child = spawn(process.execPath, args, { cwd, stdio: ['pipe', 'pipe', 'inherit'] });
      onTestFinished(() => child.kill('SIGKILL'));
      createInterface(child.stdout).on('line', (line) =>
        told.push({ line, child, at: Date.now() }),
      );
      return child;
    });
    await expect.poll(() => told.length, { timeout: 25_000 }).toBe(1);
    // A death just after the listener would repeat its event.
    await expect.poll(() => Date.now() - told[0].at).toBeGreaterThan(2000);
    told[0].child.kill('SIGKILL');
    for (const child of members) if (child !== told[0].child) child.stdin.write('\n');
    await expect
      .poll(() => told.map(({ line }) => line), { timeout: 30_000 })
      .toEqual(['began failing', 'ended failing']);
  },
);
