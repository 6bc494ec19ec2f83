// Usage: pnpm stress [--seed 1]
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { addOnThreads } from './adds.js';
import { simulateDays } from './days.js';
import { simulateFleets } from './fleet.js';
import { mutateStoredRecords } from './mutations.js';
import { terminateThreads } from './terminations.js';

const TIME_LIMIT_MS = 1_800_000;

const { values: flags } = parseArgs({ options: { seed: { type: 'string', default: '1' } } });
const seed = Number(flags.seed);
if (!Number.isInteger(seed))
  throw new RangeError(`--seed must be a whole number; got ${flags.seed}`);

function dieAtEachStep() {
  const report = execFileSync(process.execPath, [
    'node_modules/vitest/vitest.mjs',
    'run',
    'packages/core/src/shm/death',
    'packages/core/src/shm/key-death',
    '--reporter=json',
  ]);
  return `${/"numPassedTests":(\d+)/.exec(report)[1]} cases, with a reader and a successor at each step`;
}

// The days go first, while memory holds nothing that the others left.
const TRIALS = {
  days: () => simulateDays({ seed, days: 60, longestGap: 200, maxGrowth: 2e6 }),
  adds: () => addOnThreads({ threads: 8, addsEach: 125e6, readers: 2 }),
  terminations: () => terminateThreads({ seed, kills: 1000 }),
  steps: dieAtEachStep,
  mutations: () => mutateStoredRecords({ seed, rounds: 20_000 }),
  fleets: () => simulateFleets({ first: seed * 10_000, schedules: 10_000 }),
};

setTimeout(() => {
  console.error('Not finished within half an hour: something hangs.');
  process.exit(1);
}, TIME_LIMIT_MS).unref();

console.log(`Node ${process.version}, seed ${seed}`);
for (const [name, trial] of Object.entries(TRIALS)) {
  const started = performance.now();
  const summary = await trial();
  console.log(`ok ${name}: ${summary} (${Math.round((performance.now() - started) / 1000)} s)`);
}
