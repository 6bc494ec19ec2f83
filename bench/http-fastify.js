import { fastifyServer } from './support/http-apps.js';
import { httpQuestion } from './support/http-question.js';

/** As `countRequests` does, this puts the hook on the whole app. */
const plugin = (hook) =>
  Object.assign(async (app) => void app.addHook('onRequest', hook), {
    [Symbol.for('skip-override')]: true,
  });

export const { title, contenders, together, rounds, warmUps, rows } = httpQuestion({
  name: 'Fastify',
  serve: fastifyServer,
  empty: plugin((_request, _reply, next) => next()),
  middleware: (count) =>
    plugin((request, reply, next) => {
      count(request, reply.raw);
      next();
    }),
  routeOf: (request) => request.routeOptions.url,
});
