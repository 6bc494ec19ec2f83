import fastify from 'fastify';
import { createTally } from 'tallyring';
import { countRequests, mountHandler } from 'tallyring/fastify';
import { metricsHandler } from 'tallyring/prometheus';

const tally = createTally();
const app = fastify();

// Before the counter, so that scrapes are not counted.
app.register(mountHandler('/metrics', metricsHandler(tally)));
app.register(countRequests(tally));

app.get('/users/:id', async (request) => ({ id: request.params.id }));
app.get('/', async () => tally.counts());

const url = await app.listen({ port: Number(process.env.PORT ?? 3000), host: '127.0.0.1' });
console.log(`${url}  (try /, /users/7 and /metrics)`);
