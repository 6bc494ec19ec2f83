import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const CONTENDER = fileURLToPath(new URL('contender.js', import.meta.url));

function start(url, name) {
  const child = fork(CONTENDER, [url.href, name], {
    execArgv: ['--expose-gc'],
    stdio: ['ignore', process.stderr, 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  const failure = exited.then(() => new Error(`The contender "${name}" ended early`));
  return {
    name,
    async ask(message) {
      child.send(message);
      const reply = await Promise.race([once(child, 'message'), failure]);
      if (reply instanceof Error) throw reply;
      return reply[0];
    },
    stop() {
      if (child.connected) child.disconnect();
      return exited;
    },
  };
}

/** Starts a process for each contender, gives `use` those that can run here, and ends them. */
async function withContenders(url, names, use) {
  const started = names.map((name) => start(url, name));
  try {
    const able = [];
    for (const contender of started) if (await contender.ask('set up')) able.push(contender);
    return await use(able);
  } finally {
    await Promise.all(started.map((contender) => contender.stop()));
  }
}

/** One contender runs at a time, in an order that rotates each round. */
async function inTurn(able, rounds) {
  const results = [];
  for (let round = 0; round <= rounds; round++) {
    const result = {};
    for (const contender of able) result[contender.name] = await contender.ask('measure');
    able.push(able.shift());
    results.push(result);
  }
  // The first round only warms up.
  return results.slice(1);
}

/** All run at once. */
async function atOnce(able, warmUps) {
  const measure = async ({ name, ask }) => [name, await ask('measure')];
  for (let run = 0; run < warmUps; run++) await Promise.all(able.map(measure));
  return Object.fromEntries(await Promise.all(able.map(measure)));
}

export async function runRounds(url, { contenders, rounds = 9, together, warmUps = 3 }) {
  if (!together)
    return withContenders(url, Object.keys(contenders), (able) => inTurn(able, rounds));
  const results = Array.from({ length: rounds }, () => ({}));
  for (const group of together) {
    for (const result of results) {
      Object.assign(result, await withContenders(url, group, (able) => atOnce(able, warmUps)));
      group.push(group.shift());
    }
  }
  return results;
}
