// The README's line, in a worker of cluster or pm2.
import express from 'express';
import { limitRequests } from 'tallyring/express';
import { createLimiter } from 'tallyring/limit';

const app = express();
app.use((_req, res, next) => res.set('pid', process.pid) && next());
app.use(limitRequests(createLimiter({ limit: 50, window: '1h' })));
app.get('/', (_req, res) => res.send('ok'));
const server = app.listen(process.env.PORT ?? 0, '127.0.0.1', () => {
  console.log(`listening ${server.address().port} in ${process.pid}`);
});
