// One thread of the demo's Express server.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import express from 'express';
import { attachTally } from 'tallyring';
import { countRequests, limitRequests } from 'tallyring/express';
import { attachLimiter } from 'tallyring/limit';

/** Stands in for real work: usually near `typical` milliseconds, with a long tail. */
function work(typical, failureShare = 0) {
  return async (req, res) => {
    await sleep(typical * (0.4 + 0.6 / Math.max(0.01, Math.random()) ** 0.5));
    if (Math.random() < failureShare) res.status(503).json({ error: 'try again' });
    else res.json(req.params);
  };
}

let paymentsAreDown = false;
parentPort.on('message', (message) => {
  paymentsAreDown = message.paymentsAreDown;
});
const checkout = work(60, 0.005);
const checkoutWithoutPayments = work(1500, 0.3);

/** Stands in for a report that is built on the event loop. */
function buildReport(req, res) {
  const until = performance.now() + 600;
  while (performance.now() < until);
  res.json(req.params);
}

const key = (req) => req.get('x-client');
const labels = (req) => ({ tenant: req.get('x-tenant') });

const app = express();
app.use(countRequests(attachTally(workerData.tally), { key, labels }));
app.get('/', (_req, res) => res.send('ok'));
app.get('/products', work(6));
app.get('/products/:id', work(2));
app.get('/search', limitRequests(attachLimiter(workerData.limiter), { key }), work(35, 0.004));
app.get('/reports/:year', buildReport);
app.put('/carts/:cart/items/:item', work(9));
app.post('/checkout', (req, res) =>
  (paymentsAreDown ? checkoutWithoutPayments : checkout)(req, res),
);
app.use('/orgs/:org', express.Router().get('/users/:id', work(4)));

const { port, reusePort } = workerData;
const server = app.listen({ host: '127.0.0.1', port, reusePort });
await once(server, 'listening');
parentPort.postMessage(server.address().port);
