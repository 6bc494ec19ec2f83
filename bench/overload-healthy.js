import { setTimeout as sleep } from 'node:timers/promises';
import { allRuns, capacityOf, GUARDS, WORK, withServer } from './support/overload-run.js';

const SECONDS = 5;
const HALFWAY_MS = 500 * SECONDS;
const CPU = WORK['CPU before an await'];

const offer = (client, path, rate) => client.offer({ path, rate, seconds: SECONDS });

/** They run in this order on one new server. Each is given the rate that is 70% of `CPU`'s capacity. */
const LOADS = {
  'a cold start': (client, rate) => offer(client, CPU[0], rate),
  '70% load': (client, rate) => offer(client, CPU[0], rate),
  'mixed latencies': (client) =>
    offer(client, (_, random) => `/wait/${Math.round(random.logUniform(1, 800))}`, 300),
  'from 20 to 200 ms': (client) =>
    offer(client, (at) => `/wait/${at < HALFWAY_MS ? 20 : 200}`, 500),
  async 'a pause of 500 ms'(client, rate) {
    const pause = sleep(1000).then(() => client.get('/before/500', 'pause'));
    return [...(await offer(client, CPU[0], rate)), { status: await pause }];
  },
  async '1,000 streams'(client, rate) {
    const open = () => client.get('/stream', 'streams', { isStream: true });
    const opened = [];
    while (opened.length < 1000)
      opened.push(...(await Promise.all(Array.from({ length: 50 }, open))));
    return [...opened.map((status) => ({ status })), ...(await offer(client, CPU[0], rate))];
  },
};

const SERVERS = Object.entries(GUARDS).flatMap(([framework, guards]) =>
  guards.filter((guard) => guard !== 'no guard').map((guard) => [framework, guard]),
);

export const title = 'how many requests does each guard shed from a healthy server?';
export const rounds = 1;

export const contenders = allRuns(async () => {
  const [all, capacities] = [{}, {}];
  for (const [framework, guard] of SERVERS) {
    capacities[framework] ??= await capacityOf(framework, 'open', CPU);
    await withServer(framework, guard, 'open', async (client) => {
      for (const [name, load] of Object.entries(LOADS)) {
        const answers = await load(client, 0.7 * capacities[framework]);
        all[[framework, guard, name]] = answers.filter(({ status }) => status !== 200).length;
      }
    });
  }
  return [all];
});

export const rows = SERVERS.flatMap((server) =>
  Object.keys(LOADS).map((name) => ({
    label: `${server.join(', ')}: ${name}`,
    value: ({ all }) => all[[...server, name]],
    unit: 'lost',
    ...(server[1] === 'shedLoad' && { atMost: 0 }),
  })),
);
