// Where `limitRequests` runs among Fastify's hooks.
import fastify from 'fastify';
import { limitRequests } from 'tallyring/fastify';
import { createLimiter } from 'tallyring/limit';
import { expect, test, vi } from 'vitest';

const twice = () => createLimiter({ limit: 2, window: '1h' });
const ok = async () => 'ok';

async function authenticate(request, reply) {
  if (!request.headers.user) return reply.code(401).send({ error: 'Who?' });
  request.user = { id: request.headers.user };
}

async function statuses(app, users, options) {
  const seen = [];
  for (const user of users) {
    seen.push(
      (await app.inject({ url: '/', headers: user ? { user } : {}, ...options })).statusCode,
    );
  }
  return seen;
}

test.each([
  ['a preHandler', (app) => app.addHook('preHandler', authenticate).get('/', ok)],
  ["a route's preHandler", (app) => app.get('/', { preHandler: authenticate }, ok)],
  ["a route's preValidation", (app) => app.get('/', { preValidation: authenticate }, ok)],
  ["a route's onRequest", (app) => app.get('/', { onRequest: authenticate }, ok)],
  [
    'a later plugin',
    (app) => app.register(async (it) => it.addHook('onRequest', authenticate).get('/', ok)),
  ],
])(
  'the key sees the user that %s sets, and what it turns away is limited too',
  async (_, route) => {
    const app = route(
      fastify().register(limitRequests(twice(), { key: (request) => request.user?.id })),
    );
    expect(await statuses(app, ['a', 'b', 'c', 'a', 'a'])).toEqual([200, 200, 200, 200, 429]);
    expect(await statuses(app, ['', '', '', 'b'])).toEqual([401, 401, 429, 200]);
    expect((await app.inject('/')).body).toBe('Too Many Requests');
  },
);

test('with no later hook, a refusal comes before the body is parsed, and 404s are limited', async () => {
  const parse = vi.fn((_request, body, done) => done(null, body));
  const app = fastify().register(
    limitRequests(twice(), { key: (request) => request.headers.user }),
  );
  app.addContentTypeParser('text/csv', { parseAs: 'string' }, parse).post('/', ok);
  const upload = { method: 'POST', headers: { 'content-type': 'text/csv' }, payload: 'a,b' };
  expect(await statuses(app, ['', '', ''], upload)).toEqual([200, 200, 429]);
  expect(parse).toHaveBeenCalledTimes(2);
  expect(await statuses(app, ['a', 'a', 'a'])).toEqual([404, 404, 429]);
});

test.each(['onRequest', 'preHandler'])('it is also a %s hook of one route', async (name) => {
  const app = fastify()
    .get('/', { [name]: limitRequests(twice()) }, ok)
    .get('/other', ok);
  expect(await statuses(app, ['', '', ''])).toEqual([200, 200, 429]);
  expect((await app.inject('/other')).statusCode).toBe(200);
});

test('an injected request is settled', async () => {
  const limiter = twice();
  const app = fastify()
    .register(limitRequests(limiter, { settle: () => 0 }))
    .get('/', ok);
  expect(await statuses(app, ['', '', ''])).toEqual([200, 200, 200]);
});
