// What the HTTP questions share: a server under load from wrk, on another core.
import './steady-ticks.js';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { findProgram, installProgram } from '../../test/support/programs.js';
import { pinApart } from './cores.js';

const SCRIPT = fileURLToPath(new URL('http-load.lua', import.meta.url));
const CONNECTIONS = 10;
/** V8 is still compiling a server after half as many requests, and that counts as its CPU. */
const WARM_UP = 120_000;

installProgram('wrk');

/** One load lasts through all the runs, because V8 compiles a server again after its clients leave. */
function startLoad(wrk, server, prefix) {
  const url = `http://127.0.0.1:${server.address().port}`;
  const options = ['-t1', `-c${CONNECTIONS}`, '-d240s', '-s', SCRIPT];
  const load = spawn(wrk, [...options, url, prefix], { stdio: ['ignore', 'ignore', 'inherit'] });
  load.on('exit', () => process.exit(1));
  process.on('exit', () => load.kill());
  pinApart(process.pid, load.pid);
}

/**
 * Gives the function that measures a run: this process's microseconds of CPU, user and system, a request.
 * The first run warms up. Each path begins with `prefix`, and a run's first answer must have `status`.
 * `counted` gives how many requests the contender has counted, and is timed with them.
 */
export async function underLoad(server, { counted, status = 200, prefix = '', seconds = 4 } = {}) {
  const wrk = findProgram('wrk');
  if (!wrk) return undefined;
  let requests = 0;
  let first;
  server.on('request', (_req, res) => {
    requests++;
    first ??= res;
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return async () => {
    if (requests === 0) startLoad(wrk, server, prefix);
    const [before, requestsBefore] = [process.cpuUsage(), requests];
    first = undefined;
    if (requests >= WARM_UP) await sleep(1000 * seconds);
    while (requests < WARM_UP) await sleep(100);
    const arrived = requests;
    const missed = counted ? arrived - (await counted()) : 0;
    const { user, system } = process.cpuUsage(before);
    if (first.statusCode !== status) throw new Error(`A request got a ${first.statusCode}`);
    // A histogram has yet to count the open ones.
    if (missed > CONNECTIONS) throw new Error(`${missed} requests were not counted`);
    return (user + system) / (requests - requestsBefore);
  };
}
