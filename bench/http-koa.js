import { koaServer } from './support/http-apps.js';
import { httpQuestion } from './support/http-question.js';

export const { title, contenders, together, rounds, warmUps, rows } = httpQuestion({
  name: 'Koa',
  serve: koaServer,
  empty: (_ctx, next) => next(),
  middleware: (count) => (ctx, next) => {
    count(ctx, ctx.res);
    return next();
  },
  routeOf: (ctx) => ctx._matchedRoute,
});
