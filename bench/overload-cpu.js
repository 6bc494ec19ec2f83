import { setTimeout as sleep } from 'node:timers/promises';
import { keepCoresAwake } from './support/cores.js';
import { withServer } from './support/overload-run.js';

const EMPTY = '/awaits/0';
/** Requests a second: about a third of what the route can serve, and a tenth of that. */
const RATES = { calm: 4000, nearlyIdle: 400 };
/**
 * A block of requests lasts about this long, in seconds. The loop's figures need several ticks in one. shedLoad would
 * take a long block that it does not see for the cost of the requests that it does.
 */
const BLOCKS = { shedLoad: 0.02, 'loop figures': 0.1, nothing: 0.02 };

export const title = "what do shedLoad, the loop's figures and sampling cost an Express request?";
export const rounds = 5;

/** One server has the feature on and off by turns, because two servers differ by more than it costs. */
function costOf(feature, saturatedPaths = []) {
  return withServer('Express', `${feature} by turns`, 'open', async (client, ask) => {
    async function measure(blockSize, load) {
      await ask('begin', blockSize);
      await load();
      return ask('turns');
    }
    await client.saturate(EMPTY, 10, 3);
    const costs = {};
    for (const path of saturatedPaths) {
      await client.saturate(path, 10, 1);
      costs[path] = await measure(2000, () => client.saturate(path, 10, 10));
    }
    // Sampling goes on for a second after a saturation.
    await sleep(1500);
    for (const [name, rate] of Object.entries(RATES)) {
      costs[name] = await measure(BLOCKS[feature] * rate, () =>
        client.offer({ path: EMPTY, rate, seconds: 6 }),
      );
    }
    return costs;
  });
}

export const contenders = {
  all() {
    keepCoresAwake();
    return async () => ({
      shedding: await costOf('shedLoad'),
      figures: await costOf('loop figures', [EMPTY, '/awaits/10']),
      nothing: await costOf('nothing'),
    });
  },
};

const rowsAt = (load, name, target) => [
  { label: `${name}: CPU a request`, value: ({ all }) => all.nothing[load].cpu, unit: 'µs' },
  { label: `${name}: the noise`, value: ({ all }) => all.nothing[load].median },
  {
    label: `${name}: with shedLoad ÷ without`,
    value: ({ all }) => all.shedding[load].median,
    ...target,
  },
  {
    label: `${name}: with the loop's figures ÷ without`,
    value: ({ all }) => all.figures[load].median,
    ...target,
  },
];

export const rows = [
  ...rowsAt('calm', 'calm', { atMost: 1.03 }),
  ...rowsAt('nearlyIdle', 'nearly idle'),
  {
    label: 'saturated, and so sampling ÷ without',
    value: ({ all }) => all.figures[EMPTY].total,
    atMost: 1.05,
  },
  {
    label: 'the same, with ten awaits a request',
    value: ({ all }) => all.figures['/awaits/10'].total,
    atMost: 1.05,
  },
];
