import { timePerCall } from './support/measure.js';
import { NODE, openTelemetry, promClient, routesOf, tallyring } from './support/peers.js';

const CALLS = 300_000;

function requests({ request }, routeCount, keys = [undefined]) {
  const routes = routesOf(routeCount);
  return timePerCall(CALLS, (calls) => {
    for (let call = 0; call < calls; call++)
      request(routes[call % routes.length], keys[call % keys.length]);
  });
}

/** Flat strings, as a header's value is. */
const addresses = (count) =>
  Array.from({ length: count }, (_, n) => [10, n >> 16, (n >> 8) & 255, n & 255].join('.'));

export const title =
  'what does a whole request cost, in flight and then in a histogram, over 50 routes?';

export const contenders = {
  tally: () => requests(tallyring(), 50),
  promClient: async () => requests(await promClient(), 50),
  successor: async () =>
    NODE >= 22 ? requests(await promClient('@prometheus-io/client'), 50) : undefined,
  openTelemetry: async () => requests(await openTelemetry(), 50),
  fewKeys: () => requests(tallyring(), 50, addresses(100)),
  someKeys: () => requests(tallyring(), 50, addresses(1000)),
  newKeys: () => requests(tallyring(), 50, addresses(CALLS)),
  moreRoutes: () => requests(tallyring(), 500),
  promClientMoreRoutes: async () => requests(await promClient(), 500),
};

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
  { label: 'prom-client ÷ begin + end', value: (round) => round.promClient / round.tally },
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
