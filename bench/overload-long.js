import { setTimeout as sleep } from 'node:timers/promises';
import { summarise } from './support/open-loop.js';
import { allRuns, capacityOf, GUARDS, WORK, warmUp, withServer } from './support/overload-run.js';

const SECONDS = 30;
const AFTER_SECONDS = 4;
/** An answer that is not a 200, or is slower than this, is not back to normal. */
const NORMAL_MS = 200;

const [FIRST, ...OTHERS] = Object.keys(WORK);
/** Refusing a new connection costs more on a slow host, so this run is repeated, each time with a new capacity. */
const REPEATED = [FIRST, 'new', 'shedLoad'];
const RUNS = [
  ...GUARDS.Express.map((guard) => [FIRST, 'open', guard]),
  ...OTHERS.map((kind) => [kind, 'open', 'shedLoad']),
  REPEATED,
];

function measure(path, connections, guard, capacity) {
  return withServer('Express', guard, connections, async (client, ask) => {
    await warmUp(client, path);
    const at = (seconds, act) => sleep(seconds * 1000).then(act);
    const [answers, early, late, after] = await Promise.all([
      client.offer({ path, rate: 10 * capacity, quietRate: capacity / 2, seconds: SECONDS }),
      at(10, () => ask('heap')),
      at(SECONDS - 1, () => ask('heap')),
      at(SECONDS, () => client.offer({ path, rate: capacity / 2, seconds: AFTER_SECONDS })),
    ]);
    const lastOdd = after.findLast(({ status, ms }) => status !== 200 || ms > NORMAL_MS);
    const share = summarise(answers, SECONDS).rate / capacity;
    return { share, heap: late / early, recovery: lastOdd?.at ?? 0 };
  });
}

async function measureAll(runs) {
  const [all, capacities] = [{}, {}];
  for (const run of runs) {
    const [kind, connections, guard] = run;
    capacities[[kind, connections]] ??= await capacityOf('Express', connections, WORK[kind]);
    all[run] = await measure(WORK[kind][0], connections, guard, capacities[[kind, connections]]);
  }
  return all;
}

export const title = 'does Express last through 30 seconds at ten times its capacity?';
export const rounds = 5;

export const contenders = allRuns(async () => {
  const results = [await measureAll(RUNS)];
  while (results.length < rounds) results.push(await measureAll([REPEATED]));
  return results;
});

export const rows = RUNS.flatMap((run) => {
  const row = (label, figure, more, target) => ({
    label: `${run.join(', ')}: ${label}`,
    value: ({ all }) => all[run]?.[figure],
    ...more,
    ...(run[2] === 'shedLoad' && target),
  });
  return [
    row('÷ capacity', 'share', {}, { atLeast: 0.7 }),
    row('heap at 29 s ÷ at 10 s', 'heap', {}, { atMost: 1.1 }),
    row('normal after', 'recovery', { unit: 'ms' }, { atMost: 2000 }),
  ];
});
