// Keeps answering under overload, whatever a request costs. Clients take turns, by their X-Tenant header.
// `GET /work/20` takes 20 ms of CPU, and `GET /health` says how the event loop is doing.
import express from 'express';
import { createTally } from 'tallyring';
import { countRequests, shedLoad } from 'tallyring/express';

const tally = createTally();
const app = express();
app.use(countRequests(tally));
app.use(
  shedLoad(tally, { key: (req) => req.get('x-tenant'), ignore: (req) => req.path === '/health' }),
);

app.get('/work/:ms', (req, res) => {
  const end = performance.now() + Math.min(100, Number(req.params.ms));
  while (performance.now() < end);
  res.send('ok\n');
});
app.get('/health', (_req, res) => res.json({ shed: tally.health().shed, ...tally.loop('1m') }));

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`Listening on http://127.0.0.1:${server.address().port}`);
});
