// Express on node:cluster. Any worker answers for all of them, and a restart keeps the counts.
import cluster from 'node:cluster';
import express from 'express';
import { createTally } from 'tallyring';
import { countRequests } from 'tallyring/express';
import { directoryStore, joinFleet } from 'tallyring/fleet';
import { metricsHandler } from 'tallyring/prometheus';

const WORKERS = 2;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM'];

if (cluster.isPrimary) {
  const workers = Array.from({ length: WORKERS }, () => cluster.fork());
  let listening = 0;
  cluster.on('listening', (_worker, { port }) => {
    if (++listening === WORKERS) console.log(`http://127.0.0.1:${port}  (try / and /metrics)`);
  });
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      for (const worker of workers) worker.process.kill(signal);
    });
  }
} else {
  const tally = createTally();
  const fleet = await joinFleet(tally, { store: directoryStore('.tallyring') });

  const app = express();
  app.get('/metrics', metricsHandler(fleet));
  app.use(countRequests(tally));
  app.get('/', async (_req, res) => {
    const snapshot = await fleet.snapshot({ include: ['counts'] });
    res.json(snapshot.counts());
  });
  const server = app.listen(process.env.PORT ?? 3000, '127.0.0.1');

  // The server first, or what it answers meanwhile is not stored.
  server.once('close', () => fleet.close().then(process.exit));
  for (const signal of STOP_SIGNALS) process.on(signal, () => server.close());
}
