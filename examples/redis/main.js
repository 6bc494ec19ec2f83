// Start it on several machines with one REDIS_URL: each answers for all of them.
import express from 'express';
import { Redis } from 'ioredis';
import { createTally } from 'tallyring';
import { countRequests } from 'tallyring/express';
import { joinFleet } from 'tallyring/fleet';
import { metricsHandler } from 'tallyring/prometheus';
import { redisRunningMean, redisStore } from 'tallyring/redis';

const redis = new Redis(process.env.REDIS_URL ?? 'redis://127.0.0.1:6379');
const tally = createTally();
const fleet = await joinFleet(tally, { store: redisStore(redis, { name: 'example' }) });
const ratings = redisRunningMean(redis, { name: 'example' });

const app = express();
app.get('/metrics', metricsHandler(fleet));
app.use(countRequests(tally));
app.get('/', async (_req, res) => {
  const snapshot = await fleet.snapshot({ include: ['counts'] });
  res.json(snapshot.counts());
});
app.post('/rate/:stars', async (req, res) => res.json(await ratings.add(Number(req.params.stars))));

const server = app.listen(process.env.PORT ?? 3000, '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`http://127.0.0.1:${server.address().port}  (try /, /metrics and POST /rate/4)`);
});

// The server first, or what it answers meanwhile is not stored.
server.once('close', () => fleet.close().then(process.exit));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.close());
