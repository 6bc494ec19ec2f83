import { existsSync } from 'node:fs';
import { createTally } from 'tallyring';
import { findChanges } from 'tallyring/changes';
import { readTrace } from '../scripts/trace.js';

const TRACE = process.env.TRACE ?? '../shared/data/azure-code-trace.csv';
const [LOOK_MS, LEARNING_MS] = [5000, 15 * 60_000];

/** When each change was first seen, in milliseconds from the first request. */
async function replay(times) {
  let now = times[0];
  const tally = createTally({ clock: () => now });
  const found = [];
  for (let at = 0, look = now + LOOK_MS; at < times.length; look += LOOK_MS) {
    for (; times[at] < look; at++) {
      now = times[at];
      tally.end(tally.begin() - 50, { method: 'POST', route: '/completions', status: 200 });
    }
    now = look;
    for (const { kind, start, end } of await findChanges(tally, { window: '1h' })) {
      const until = end ?? now;
      const known = found.find(
        (each) => each.kind === kind && each.start <= until && start <= each.until,
      );
      if (known) known.until = Math.max(known.until, until);
      else found.push({ kind, start, until, seen: now - times[0] });
    }
  }
  return found.map(({ seen }) => seen);
}

export const title = 'how many changes do the bursty arrivals in the CSV at TRACE raise?';
export const rounds = 1;

export const contenders = {
  seen: async () => (existsSync(TRACE) ? async () => replay(await readTrace(TRACE)) : undefined),
};

const between = (from, to) => (round) => round.seen?.filter((at) => at >= from && at < to).length;

export const rows = [
  { label: 'in the first 15 minutes', value: between(0, LEARNING_MS), unit: 'changes' },
  { label: 'after that', value: between(LEARNING_MS, Infinity), unit: 'changes', atMost: 2 },
];
