// Three workers count 100 requests each, and the primary prints prom-client's `clusterMetrics()`.
import cluster from 'node:cluster';
import { once } from 'node:events';
import { AggregatorRegistry, register } from 'prom-client';
import { createTally } from 'tallyring';
import { createRunningMean } from 'tallyring/aggregates';
import { directoryStore, joinFleet } from 'tallyring/fleet';
import { createLimiter } from 'tallyring/limit';
import { registerTally } from 'tallyring/prometheus';

const aggregator = new AggregatorRegistry();

if (cluster.isPrimary) {
  const workers = Array.from({ length: 3 }, () => cluster.fork());
  await Promise.all(workers.map((worker) => once(worker, 'message')));
  console.log(await aggregator.clusterMetrics());
  for (const worker of workers) worker.kill();
} else {
  const tally = createTally();
  const fleet = await joinFleet(tally, { store: directoryStore(process.argv[2]) });
  const api = createLimiter({ limit: 60, window: '1h' });
  const tokens = createRunningMean();
  for (let request = 0; request < 100; request++) {
    tally.end(tally.begin(), { method: 'GET', route: '/', status: 200 });
    api.take('acme');
    tokens.add(2);
  }
  await fleet.flush();
  registerTally(fleet, register, { limiters: { api }, aggregates: { tokens } });
  registerTally(tally, register, { prefix: 'own_' });
  registerTally(tally, register, {
    prefix: 'api_',
    labels: { worker: 'api' },
    aggregates: { tokens },
  });
  process.send('ready');
}
