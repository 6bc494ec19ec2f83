// Answers 503 while more than LIMIT requests a second arrive.
import express from 'express';
import { createTally } from 'tallyring';
import { countRequests } from 'tallyring/express';

const LIMIT = Number(process.env.LIMIT ?? 500);

const tally = createTally();
tally.watch({ window: '1s', above: LIMIT, below: LIMIT * 0.8 }, ({ state, count }) => {
  console.log(`${count} requests in the last second: ${state} the limit`);
});

const app = express();
// Shed requests are counted too, so shedding lasts as long as the load does, and at most a second more.
app.use(countRequests(tally));
app.use((_req, res, next) => {
  if (tally.count('1s') <= LIMIT) return next();
  res.set('Retry-After', '1').status(503).send('Busy: try again in a second\n');
});
app.get('/', (_req, res) => res.send('ok\n'));

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`Listening on http://127.0.0.1:${server.address().port}`);
});
