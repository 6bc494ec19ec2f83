import { expressServer } from './support/http-apps.js';
import { httpQuestion } from './support/http-question.js';

export const { title, contenders, together, rounds, warmUps, rows } = httpQuestion({
  name: 'Express',
  serve: expressServer,
  empty: (_req, _res, next) => next(),
  middleware: (count) => (req, res, next) => {
    count(req, res);
    next();
  },
  // Without the mounts above it, because `baseUrl` would make a series of each tenant.
  routeOf: (req) => req.route?.path,
});
