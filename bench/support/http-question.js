// One framework's question: how much CPU does counting add to a request?
import { underLoad } from './http-server.js';

const SHAPES = { 'one route': { nested: false }, 'nested routers': { nested: true } };

/** The middleware that people write: a gauge and a histogram. `routeOf` reads the framework's route. */
async function promClient(routeOf) {
  const { Gauge, Histogram } = await import('prom-client');
  const labelNames = ['method', 'route', 'status'];
  const inFlight = new Gauge({ name: 'in_flight', help: 'Requests in flight' });
  const duration = new Histogram({ name: 'duration_seconds', help: 'Latency', labelNames });
  return (subject, res) => {
    inFlight.inc();
    const end = duration.startTimer();
    res.on('finish', () => {
      inFlight.dec();
      end({ method: subject.method, route: routeOf(subject), status: res.statusCode });
    });
  };
}

/** Gives a tally's total, once it is known to have the routes' names. */
const totalOf = (tally) => () => {
  const named = ({ route, status }) => status !== 200 || route.startsWith('/orgs/:org/');
  if (!tally.series().every(named)) throw new Error('The tally has the wrong routes');
  return tally.counts().total;
};

/**
 * A core's speed drifts by more than the middleware costs, and so does one process from the next.
 * So the servers take turns on one core, at the scheduler's pace, and are new in each round.
 *
 * `serve` makes the framework's server around a middleware. `middleware` makes one that calls a function
 * with the framework's request and Node's response, and `empty` is one that does nothing.
 */
export function httpQuestion({ name, serve, empty, middleware, routeOf }) {
  const setUps = {
    empty: async (shape) => underLoad(await serve(empty, shape)),
    peer: async (shape) => underLoad(await serve(middleware(await promClient(routeOf)), shape)),
    async floor(shape) {
      const tally = (await import('tallyring')).createTally();
      const completion = { method: 'GET', route: '/orgs/:org/', status: 200, bytes: 10 };
      const count = () => tally.end(tally.begin(), completion);
      return underLoad(await serve(middleware(count), shape), { counted: totalOf(tally) });
    },
    async adapter(shape) {
      const tally = (await import('tallyring')).createTally();
      const { countRequests } = await import(`tallyring/${name.toLowerCase()}`);
      return underLoad(await serve(countRequests(tally), shape), { counted: totalOf(tally) });
    },
    async register(shape) {
      process.env.TALLYRING_PORT = '0';
      const { tally } = await import('tallyring/register');
      return underLoad(await serve(empty, shape), { counted: totalOf(tally) });
    },
  };
  const groups = Object.entries(SHAPES).map(([label, shape]) =>
    Object.entries(setUps).map(([who, setUp]) => [`${label} ${who}`, () => setUp(shape)]),
  );
  return {
    title: `how much CPU does counting add to a request in ${name}?`,
    contenders: Object.fromEntries(groups.flat()),
    together: groups.map((group) => group.map(([who]) => who)),
    rounds: 5,
    warmUps: 1,
    rows: Object.keys(SHAPES).flatMap(rowsOf),
  };
}

function rowsOf(shape) {
  const bare = (round) => round[`${shape} empty`];
  const added = (who) => (round) => round[`${shape} ${who}`] - bare(round);
  const share = (who) => (round) => added(who)(round) / added('peer')(round);
  return [
    { label: 'CPU a request with an empty middleware', value: bare, unit: 'µs' },
    { label: "added by prom-client's middleware", value: added('peer'), unit: 'µs' },
    { label: 'added by countRequests ÷ that', value: share('adapter'), atMost: 0.6 },
    { label: 'added by register ÷ that', value: share('register'), atMost: 0.75 },
    { label: 'added by begin and end alone ÷ that', value: share('floor') },
  ].map((row) => ({ ...row, label: `${shape}: ${row.label}` }));
}
