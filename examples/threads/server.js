// Express on worker threads, with one count for them all.
import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import express from 'express';
import { attachTally, createTally } from 'tallyring';
import { countRequests } from 'tallyring/express';
import { metricsHandler } from 'tallyring/prometheus';

const THREADS = 2;
// Threads can share a port on Linux from Node 24. Elsewhere each takes its own.
const reusePort = process.platform === 'linux' && Number.parseInt(process.versions.node, 10) >= 24;

if (isMainThread) {
  const tally = createTally();
  const urls = new Set();
  let port = Number(process.env.PORT ?? 3000);
  for (let thread = 0; thread < THREADS; thread++) {
    const worker = new Worker(new URL(import.meta.url), {
      workerData: { tally: tally.share(), port },
    });
    const [listening] = await once(worker, 'message');
    urls.add(`http://127.0.0.1:${listening}`);
    if (reusePort) port = listening;
    else if (port !== 0) port++;
  }
  console.log(`Listening on ${[...urls].join(' ')}`);
} else {
  const tally = attachTally(workerData.tally);
  const app = express();
  app.get('/metrics', metricsHandler(tally));
  app.use(countRequests(tally));
  app.get('/', (_req, res) => res.json(tally.counts()));

  const server = app.listen({ host: '127.0.0.1', port: workerData.port, reusePort });
  await once(server, 'listening');
  parentPort.postMessage(server.address().port);
}
