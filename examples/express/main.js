import express from 'express';
import { createTally } from 'tallyring';
import { countRequests } from 'tallyring/express';
import { metricsHandler } from 'tallyring/prometheus';

const tally = createTally();
const app = express();

// Above the middleware, so that scrapes are not counted.
app.get('/metrics', metricsHandler(tally));
app.use(countRequests(tally));

const users = express.Router();
users.get('/:id', (req, res) => res.json({ id: req.params.id }));
app.use('/users', users);
app.get('/', (_req, res) => res.json(tally.counts()));

const server = app.listen(process.env.PORT ?? 3000, '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`http://127.0.0.1:${server.address().port}  (try /, /users/7 and /metrics)`);
});
