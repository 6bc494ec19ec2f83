import Router from '@koa/router';
import Koa from 'koa';
import { createTally } from 'tallyring';
import { countRequests, mountHandler } from 'tallyring/koa';
import { metricsHandler } from 'tallyring/prometheus';

const tally = createTally();
const app = new Koa();

// Above the middleware, so that scrapes are not counted.
app.use(mountHandler('/metrics', metricsHandler(tally)));
app.use(countRequests(tally));

const router = new Router();
router.get('/users/:id', (ctx) => {
  ctx.body = { id: ctx.params.id };
});
router.get('/', (ctx) => {
  ctx.body = tally.counts();
});
app.use(router.routes());

const server = app.listen(process.env.PORT ?? 3000, '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${server.address().port}  (try /, /users/7 and /metrics)`);
});
