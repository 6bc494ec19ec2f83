// What the questions on overload share: a new server for each run, on the other core.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { keepCoresAwake, pinApart } from './cores.js';
import { openClient } from './open-loop.js';

const OPEN_CONNECTIONS = 1000;

export const GUARDS = {
  Express: ['shedLoad', 'no guard', 'toobusy-js', 'overload-protection'],
  Fastify: ['shedLoad', 'no guard', '@fastify/under-pressure'],
};

/** By name: the route, and the callers that saturate it. */
export const WORK = {
  'CPU before an await': ['/before/5', 10],
  'CPU after an await': ['/after/5', 10],
  'a pool': ['/pool/50', 20],
};

/** Gives `use` a client, and a function that asks the server about itself. `connections` is `'new'` or `'open'`. */
export async function withServer(framework, guard, connections, use) {
  const script = new URL('guarded-server.js', import.meta.url);
  const server = fork(script, [framework, guard], { execArgv: ['--expose-gc'] });
  const exited = once(server, 'exit');
  const answer = async () => (await once(server, 'message'))[0];
  try {
    const port = await answer();
    pinApart(server.pid, process.pid);
    const client = await openClient(port, connections === 'open' ? OPEN_CONNECTIONS : 0);
    const ask = (...question) => server.send(question) && answer();
    return await use(client, ask).finally(client.close);
  } finally {
    server.kill('SIGKILL');
    await exited;
  }
}

/** So that the route, and the guard's refusal, are compiled as in a server that has run for a while. */
export async function warmUp(client, path) {
  await client.saturate(path.replace(/\d+$/, '0'), 50, 1);
  await client.offer({ path, rate: 1000, seconds: 1 });
  // Until the backlog has gone, and with it any state of alarm.
  while ((await client.get(path, 'probe')) !== 200) await sleep(100);
  await client.offer({ path, rate: 50, seconds: 2.5 });
}

/** What the route answers a second with no guard and no overload, once it is warm. */
export function capacityOf(framework, connections, [path, callers]) {
  return withServer(framework, 'no guard', connections, async (client) => {
    await warmUp(client, path);
    return client.saturate(path, callers, 2);
  });
}

/** A question's only contender, whose set-up does all the runs. `run` gives a result for each round. */
export const allRuns = (run) => ({
  async all() {
    keepCoresAwake();
    const results = await run();
    let round = 0;
    // It wraps, because the warm-up round takes one too.
    return () => results[round++ % results.length];
  },
});
