import { timePerCall } from './support/measure.js';
import { NODE, openTelemetry, promClient, routesOf, tallyring } from './support/peers.js';
import { LATENCIES } from './support/traffic.js';

const CALLS = 300_000;

function requests({ request }, routeCount, keys = [undefined], labels = [undefined]) {
  const routes = routesOf(routeCount);
  return timePerCall(CALLS, (calls) => {
    for (let call = 0; call < calls; call++)
      request(routes[call % routes.length], keys[call % keys.length], labels[call % labels.length]);
  });
}

/** Flat strings, as a header's value is. */
const addresses = (count) =>
  Array.from({ length: count }, (_, n) => [10, n >> 16, (n >> 8) & 255, n & 255].join('.'));

/** Seven pairs, which with 50 routes make 350 series. */
const LABELS = Array.from({ length: 7 }, (_, n) => ({ tenant: `t${n}`, plan: `plan${n % 2}` }));
const labelled = (peer) => requests(peer, 50, undefined, LABELS);

/**
 * On the real clock a round is over before a period is. This clock runs so that
 * each of 50 routes gets `rate` requests a second, whose latencies spread 100-fold.
 */
function sealing(rate) {
  const step = 1000 / (50 * rate);
  const time = new Float64Array(1);
  const { tally } = tallyring({ clock: () => time[0] });
  let call = 0;
  function request(route) {
    time[0] += step;
    const started = tally.begin() - LATENCIES[call++ % LATENCIES.length];
    tally.end(started, { method: 'GET', route, status: 200, bytes: 512 });
  }
  return requests({ request }, 50);
}

/** Every request is for a route that found no room. */
function overflowed(peer) {
  peer.request('/first');
  return requests(peer, 50);
}

export const title =
  'what does a whole request cost, in flight and then in a histogram, over 50 routes?';

export const contenders = {
  tally: () => requests(tallyring(), 50),
  promClient: async () => requests(await promClient(), 50),
  neverSealing: () => sealing(Infinity),
  sealing: () => sealing(100),
  sealingOften: () => sealing(10),
  labelled: () => labelled(tallyring({ labels: ['tenant', 'plan'] })),
  promClientLabelled: async () => labelled(await promClient('prom-client', true)),
  overflowed: () => overflowed(tallyring({ maxSeries: 1 })),
  labelOverflowed: () => labelled(tallyring({ labels: ['tenant', 'plan'], maxLabelValues: 1 })),
  successor: async () =>
    NODE >= 22 ? requests(await promClient('@prometheus-io/client'), 50) : undefined,
  openTelemetry: async () => requests(await openTelemetry(), 50),
  fewKeys: () => requests(tallyring(), 50, addresses(100)),
  someKeys: () => requests(tallyring(), 50, addresses(1000)),
  newKeys: () => requests(tallyring(), 50, addresses(CALLS)),
  moreRoutes: () => requests(tallyring(), 500),
  promClientMoreRoutes: async () => requests(await promClient(), 500),
};

const ratio = (slow, fast) => (round) => round[slow] / round[fast];
/** Adds what closing periods costs, and leaves out the cost of the clock that made them close. */
const withSealing = (name) => (round) =>
  round.promClient / (round.tally + Math.max(0, round[name] - round.neverSealing));
const fastestPeer = (round) =>
  Math.min(round.promClient, round.successor ?? Infinity, round.openTelemetry);

export const rows = [
  { label: 'begin + end', value: (round) => round.tally, unit: 'ns' },
  {
    label: 'the fastest peer ÷ begin + end',
    value: (round) => fastestPeer(round) / round.tally,
    atLeast: 4,
    goal: 7,
  },
  { label: 'prom-client ÷ begin + end', value: ratio('promClient', 'tally'), atLeast: 7 },
  {
    label: 'the same, closing periods of 100 requests a second',
    value: withSealing('sealing'),
    atLeast: 7,
  },
  {
    label: 'the same, closing periods of 10 requests a second',
    value: withSealing('sealingOften'),
  },
  {
    label: 'prom-client ÷ begin + end, both with two labels',
    value: ratio('promClientLabelled', 'labelled'),
    atLeast: 5,
  },
  {
    label: 'the same, past maxLabelValues',
    value: ratio('promClientLabelled', 'labelOverflowed'),
    atLeast: 5,
  },
  {
    label: 'prom-client ÷ begin + end, past maxSeries',
    value: ratio('promClient', 'overflowed'),
    atLeast: 5,
  },
  { label: '@prometheus-io/client ÷ begin + end', value: (round) => round.successor / round.tally },
  { label: 'OpenTelemetry ÷ begin + end', value: (round) => round.openTelemetry / round.tally },
  {
    label: 'prom-client ÷ begin + end with a key, every key new',
    value: (round) => round.promClient / round.newKeys,
    atLeast: 2,
  },
  {
    label: 'begin + end with one of 100 keys ÷ with none',
    value: (round) => round.fewKeys / round.tally,
  },
  { label: 'ten times the keys: 1,000 ÷ 100', value: (round) => round.someKeys / round.fewKeys },
  { label: 'ten times the routes: 500 ÷ 50', value: (round) => round.moreRoutes / round.tally },
  {
    label: 'prom-client ÷ begin + end, at 500 routes',
    value: (round) => round.promClientMoreRoutes / round.moreRoutes,
  },
];
