// One worker of main.js. It also runs by itself.
import express from 'express';
import { Redis } from 'ioredis';
import { createTally } from 'tallyring';
import { countRequests, limitRequests } from 'tallyring/express';
import { joinFleet } from 'tallyring/fleet';
import { metricsHandler } from 'tallyring/prometheus';
import { redisLimiter, redisStore, redisWindowStore } from 'tallyring/redis';

const TIME_ZONE = 'Europe/Berlin';
const TOKENS_A_DAY = 10_000;
const CENTS_A_THOUSAND = 3;

const name = 'metering';
const redis = new Redis(process.env.REDIS_URL ?? 'redis://127.0.0.1:6379');
const tally = createTally();
const fleet = await joinFleet(tally, { store: redisStore(redis, { name }) });
const quota = redisLimiter(redis, { name, limit: TOKENS_A_DAY, window: '1d', timeout: '1s' });
const store = redisWindowStore(redis, { name });
const tokens = await store.create({
  name: 'tokens',
  size: 'month',
  timeZone: TIME_ZONE,
  expiration: '400d',
});

const monthOf = new Intl.DateTimeFormat('en', {
  timeZone: TIME_ZONE,
  month: 'long',
  year: 'numeric',
});

function toBill({ key, start, count, sum }) {
  const cents = Math.ceil((sum * CENTS_A_THOUSAND) / 1000);
  return { tenant: key, month: monthOf.format(start), requests: count, tokens: sum, cents };
}

const app = express();
app.get('/metrics', metricsHandler(fleet, { aggregates: { tokens } }));
app.use(countRequests(tally));

// A real service takes the tenant from its authentication. A request reserves the tokens that it
// may use, and is settled with those that it did.
app.post(
  '/tenants/:tenant/completions',
  express.json(),
  (req, res, next) => {
    const { prompt, maxTokens } = req.body ?? {};
    if (typeof prompt === 'string' && Number.isInteger(maxTokens) && maxTokens > 0) return next();
    res.status(400).json({ error: 'Send JSON with a prompt and a positive whole maxTokens' });
  },
  limitRequests(quota, {
    key: (req) => req.params.tenant,
    cost: (req) => req.body.maxTokens,
    settle: (_req, res) => res.locals.tokensUsed,
  }),
  (req, res) => {
    // The model: it repeats the prompt, at one token a word.
    const words = (req.body.prompt.match(/\S+/g) ?? []).slice(0, req.body.maxTokens);
    res.locals.tokensUsed = words.length;
    const recorded = tokens.write({ ts: Date.now(), key: req.params.tenant, value: words.length });
    if (!recorded) return res.status(503).json({ error: 'Usage cannot be recorded' });
    res.json({ text: words.join(' '), tokens: words.length });
  },
);

app.get('/tenants/:tenant/usage', async (req, res) => {
  res.json((await tokens.read({ key: req.params.tenant })).map(toBill));
});

// Every tenant's last whole month.
app.get('/invoices', async (_req, res) => res.json((await tokens.read({ last: 1 })).map(toBill)));

const server = app.listen(process.env.PORT ?? 3000, '127.0.0.1', (error) => {
  if (error) throw error;
});

// The server first, or what it answers meanwhile is not billed.
server.once('close', async () => {
  await Promise.all([store.close(), fleet.close()]);
  process.exit();
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.close());
