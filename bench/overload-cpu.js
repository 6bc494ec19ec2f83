import { setTimeout as sleep } from 'node:timers/promises';
import { keepCoresAwake } from './support/cores.js';
import { withServer } from './support/overload-run.js';

const CALM_RATE = 500;
const SECONDS = 3;

/** New servers that share one core and run at once, so that its drift falls on all alike. */
function withServers([guard, ...others], use, servers = []) {
  if (guard === undefined) return use(servers);
  return withServer('Express', guard, 'open', (client, ask) =>
    withServers(others, use, [...servers, { client, ask }]),
  );
}

/** Each server's microseconds of CPU a request. `load` gives how many were answered. */
const cpuOf = (servers, load) =>
  Promise.all(
    servers.map(async ({ client, ask }, index) => {
      const before = await ask('cpu');
      const answered = await load(client, index);
      return ((await ask('cpu')) - before) / answered;
    }),
  );

/** Each has arrivals of its own: of servers that are asked at once, the last finds the caches warm. */
const calm = (path) => async (client, index) =>
  (await client.offer({ path, rate: CALM_RATE, seconds: SECONDS, seed: index + 1 })).length;
const saturated = (path) => async (client) => SECONDS * (await client.saturate(path, 10, SECONDS));

export const title = "what do shedLoad, the loop's figures and sampling cost an Express request?";
export const rounds = 5;

const PATHS = ['/awaits/0', '/awaits/10'];

function shedding() {
  return withServer('Express', 'shedLoad by turns', 'open', async (client, ask) => {
    await client.saturate(PATHS[0], 10, 3);
    await client.offer({ path: PATHS[0], rate: 2 * CALM_RATE, seconds: 2 });
    await ask('turns');
    await client.offer({ path: PATHS[0], rate: 2 * CALM_RATE, seconds: 2 * SECONDS });
    return ask('turns');
  });
}

/** The first server has the loop's figures. The two others show how far two servers differ by chance. */
function watching() {
  return withServers(['no guard', 'no loop figures', 'no loop figures'], async (servers) => {
    for (const path of PATHS) await cpuOf(servers, saturated(path));
    const busy = [];
    for (const path of PATHS) busy.push(await cpuOf(servers, saturated(path)));
    // Sampling goes on for a second after a saturation.
    await sleep(1500);
    return { busy, calm: await cpuOf(servers, calm(PATHS[0])) };
  });
}

export const contenders = {
  all() {
    keepCoresAwake();
    return async () => ({ shedding: await shedding(), ...(await watching()) });
  },
};

const withOverWithout = ([figures, ...blind]) => figures / ((blind[0] + blind[1]) / 2);

export const rows = [
  { label: 'CPU a request when calm', value: ({ all }) => all.calm[0], unit: 'µs' },
  {
    label: 'with shedLoad ÷ with an empty middleware',
    value: ({ all }) => all.shedding,
    atMost: 1.03,
  },
  { label: "with the loop's figures ÷ without", value: ({ all }) => withOverWithout(all.calm) },
  { label: 'the noise: without ÷ without', value: ({ all }) => all.calm[1] / all.calm[2] },
  {
    label: 'saturated, and so sampling ÷ without',
    value: ({ all }) => withOverWithout(all.busy[0]),
    atMost: 1.05,
  },
  {
    label: 'the same, with ten awaits a request',
    value: ({ all }) => withOverWithout(all.busy[1]),
    atMost: 1.05,
  },
];
