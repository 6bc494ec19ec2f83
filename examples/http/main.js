import { createServer } from 'node:http';
import { createTally, instrument } from 'tallyring';
import { metricsHandler } from 'tallyring/prometheus';

const tally = createTally();

const handlers = {
  '/metrics': metricsHandler(tally),
  '/users/:id': (_req, res) => res.end('A user\n'),
  '/': (_req, res) => res.end(JSON.stringify(tally.counts())),
};

/** A pattern, never the URL itself: each distinct route is a series. */
function routeOf(req) {
  const [path] = req.url.split('?');
  if (/^\/users\/[^/]+$/.test(path)) return '/users/:id';
  return Object.hasOwn(handlers, path) ? path : undefined;
}

const server = createServer((req, res) => {
  const route = routeOf(req);
  if (route) handlers[route](req, res);
  else res.writeHead(404).end();
});
instrument(server, tally, { route: routeOf, ignore: (req) => routeOf(req) === '/metrics' });

server.listen(process.env.PORT ?? 3000, '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${server.address().port}  (try /, /users/7 and /metrics)`);
});
