import cluster from 'node:cluster';
import { on } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { RateLimiterClusterMaster } from 'rate-limiter-flexible';

const WORKERS = 4;
const LIMIT = 1_000_000;

export const title = 'what does a limiter that four cluster workers share admit, and cost?';
export const rounds = 5;

/** Gives a function that has every worker do a job at once, and sums each figure over the cluster. */
async function startCluster(kind) {
  const exec = fileURLToPath(new URL('support/limit-worker.js', import.meta.url));
  cluster.setupPrimary({ exec, args: [kind], stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
  const workers = Array.from({ length: WORKERS }, () => cluster.fork());
  // Not by a message, since a listener would then run for each of the peer's too.
  const lines = workers.map(({ process: { stdout } }) => on(createInterface(stdout), 'line'));
  const report = async (_, index) => JSON.parse((await lines[index].next()).value);
  await Promise.all(workers.map(report));
  return async (job) => {
    const before = process.cpuUsage();
    for (const worker of workers) worker.send({ job });
    const reports = await Promise.all(workers.map(report));
    const { user, system } = process.cpuUsage(before);
    const sum = (name) => reports.reduce((total, each) => total + each[name], 0);
    return { admitted: sum('admitted'), cpu: (user + system + sum('cpu')) / (WORKERS * job.calls) };
  };
}

export const contenders = {
  async ours() {
    const run = await startCluster('tallyring');
    let round = 0;
    return async () => ({
      ...(await run({ calls: 500_000 })),
      admitted: (await run({ calls: LIMIT, key: `hot${round++}`, limit: LIMIT })).admitted,
    });
  },
  async flexible() {
    new RateLimiterClusterMaster();
    const run = await startCluster('rate-limiter-flexible');
    return () => run({ calls: 20_000 });
  },
};

export const rows = [
  {
    label: 'admitted of 4 million calls, less the limit of a million',
    value: ({ ours }) => Math.abs(ours.admitted - LIMIT),
    unit: 'calls',
    atMost: 0,
  },
  { label: 'CPU a decision', value: ({ ours }) => 1000 * ours.cpu, unit: 'ns' },
  {
    label: "rate-limiter-flexible's cluster mode ÷ that",
    value: ({ ours, flexible }) => flexible.cpu / ours.cpu,
    atLeast: 20,
  },
];
