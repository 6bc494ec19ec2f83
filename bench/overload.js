import { summarise } from './support/open-loop.js';
import { allRuns, capacityOf, GUARDS, WORK, warmUp, withServer } from './support/overload-run.js';

const SECONDS = 8;

const loadsOf = (framework, works) =>
  Object.entries(works).flatMap(([kind, work]) =>
    ['new', 'open'].map((connections) => ({
      name: `${framework}, ${kind}, ${connections}`,
      framework,
      work,
      connections,
      isCpu: kind.startsWith('CPU'),
    })),
  );
const LOADS = Object.keys(GUARDS).flatMap((framework) => loadsOf(framework, WORK));
/** Work that begins this long after its start is harder to pace. It has no peers and no target. */
const LATE = loadsOf('Express', { 'CPU after 10 ms': ['/later/5', 10] });

async function measure({ framework, work, connections }, guards) {
  const [path] = work;
  const capacity = await capacityOf(framework, connections, work);
  const results = {};
  for (const guard of guards) {
    const answers = await withServer(framework, guard, connections, async (client) => {
      await warmUp(client, path);
      return client.offer({ path, rate: 3 * capacity, quietRate: capacity / 2, seconds: SECONDS });
    });
    const { rate, quiet, p99 } = summarise(answers, SECONDS);
    results[guard] = { share: rate / capacity, quiet, p99 };
  }
  return results;
}

export const title = 'what does a server answer in time at three times its capacity?';
export const rounds = 3;

export const contenders = allRuns(async () => {
  const results = Array.from({ length: rounds }, () => ({}));
  const [first, ...others] = results;
  for (const load of LOADS) first[load.name] = await measure(load, GUARDS[load.framework]);
  for (const load of LATE) first[load.name] = await measure(load, ['shedLoad']);
  // Only these are run again: they vary with the host's speed, and are near their targets.
  for (const result of others) {
    for (const load of LOADS.filter(({ isCpu }) => isCpu))
      result[load.name] = await measure(load, ['shedLoad']);
  }
  return results;
});

function rowsOf({ name, isCpu }, guard, hasTargets) {
  const row = (label, figure, more, target) => ({
    label: `${name}, ${guard}: ${label}`,
    value: ({ all }) => all[name]?.[guard]?.[figure],
    ...more,
    ...(hasTargets && target),
  });
  return [
    row('÷ capacity', 'share', {}, { atLeast: 0.85 }),
    row('quiet served', 'quiet', {}, { atLeast: 0.95 }),
    row('p99', 'p99', { unit: 'ms' }, isCpu && { atMost: 150 }),
  ];
}

export const rows = [
  ...LOADS.flatMap((load) =>
    GUARDS[load.framework].flatMap((guard) => rowsOf(load, guard, guard === 'shedLoad')),
  ),
  ...LATE.flatMap((load) => rowsOf(load, 'shedLoad', false)),
];
