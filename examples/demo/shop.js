// One thread of the demo's Express server.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import express from 'express';
import { attachTally } from 'tallyring';
import { countRequests } from 'tallyring/express';

/** Stands in for real work: usually near `typical` milliseconds, with a long tail. */
function work(typical, failureShare = 0) {
  return async (req, res) => {
    await sleep(typical * (0.4 + 0.6 / Math.max(0.01, Math.random()) ** 0.5));
    if (Math.random() < failureShare) res.status(503).json({ error: 'try again' });
    else res.json(req.params);
  };
}

const app = express();
app.use(countRequests(attachTally(workerData.tally), { key: (req) => req.get('x-client') }));
app.get('/', (_req, res) => res.send('ok'));
app.get('/products', work(6));
app.get('/products/:id', work(2));
app.get('/search', work(35, 0.004));
app.put('/carts/:cart/items/:item', work(9));
app.post('/checkout', work(140, 0.08));
app.use('/orgs/:org', express.Router().get('/users/:id', work(4)));

const { port, reusePort } = workerData;
const server = app.listen({ host: '127.0.0.1', port, reusePort });
await once(server, 'listening');
parentPort.postMessage(server.address().port);
