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

/** One process a contender, one running at a time, in an order that rotates each round. */
export async function runRounds(url, { contenders, rounds = 9 }) {
  const started = Object.keys(contenders).map((name) => start(url, name));
  try {
    const able = [];
    for (const contender of started) if (await contender.ask('set up')) able.push(contender);
    const results = [];
    for (let round = 0; round <= rounds; round++) {
      const result = {};
      for (const contender of able) result[contender.name] = await contender.ask('measure');
      able.push(able.shift());
      results.push(result);
    }
    // The first round only warms up.
    return results.slice(1);
  } finally {
    await Promise.all(started.map((contender) => contender.stop()));
  }
}
