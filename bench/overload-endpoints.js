import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram, installProgram } from '../test/support/programs.js';
import { startRedis } from '../test/support/redis.js';
import { rawScrape } from '../test/support/scrape.js';
import { openClient } from './support/open-loop.js';
import { allRuns } from './support/overload-run.js';

const CONNECTIONS = 300;
const TURN_MS = 300;
/** Between two reads of a fleet, as between two scrapes. */
const PAUSE_MS = 15_000;

/** The milliseconds until each path had answered, the worst of three, on a new connection each time. */
async function measure(kind, paths, pause) {
  const folder = mkdtempSync(join(tmpdir(), 'tallyring-bench-'));
  const server = fork(new URL('support/busy-server.js', import.meta.url), [kind, folder]);
  try {
    const [port] = await once(server, 'message');
    let longestFlush = 0;
    async function time(path) {
      const started = performance.now();
      const { status, headers } = await rawScrape(`http://127.0.0.1:${port}${path}`, {
        'accept-encoding': 'gzip',
      });
      if (status !== 200) throw new Error(`${path} answered ${status}`);
      if (path === '/flush') longestFlush = Math.max(longestFlush, Number(headers['x-ms']));
      return performance.now() - started;
    }
    // As in a server that was being watched before the overload began.
    for (const path of paths) await time(path);
    const client = await openClient(port, CONNECTIONS);
    // The handler burns what Node itself leaves of a millisecond.
    const overhead = 1000 / (await client.saturate('/0', CONNECTIONS, 1));
    let isLoaded = true;
    const turns = [];
    const load = Array.from({ length: CONNECTIONS }, async () => {
      while (isLoaded) {
        const started = performance.now();
        await client.get(`/${TURN_MS / CONNECTIONS - overhead}`, 'load', { timeout: 30_000 });
        turns.push(performance.now() - started);
      }
    });
    const worst = Object.fromEntries(paths.map((path) => [path, 0]));
    try {
      for (let round = 0; round < 3; round++) {
        for (const path of paths) {
          await sleep(path === '/metrics' ? pause : 1500);
          worst[path] = Math.max(worst[path], await time(path));
        }
      }
    } finally {
      isLoaded = false;
      await Promise.all(load);
      client.close();
    }
    return { ...worst, longestFlush, turn: turns.sort((a, b) => a - b)[turns.length >> 1] };
  } finally {
    server.kill('SIGKILL');
    await once(server, 'exit');
    rmSync(folder, { recursive: true, force: true });
  }
}

export const title = 'do its own endpoints answer while each turn of the event loop takes 300 ms?';
export const rounds = 1;

export const contenders = allRuns(async () => {
  const ofFleet = ['/metrics', '/flush'];
  const tally = await measure('tally', ['/metrics', '/stats.json', '/watch'], 1500);
  const folder = await measure('folder', ofFleet, PAUSE_MS);
  installProgram('redis-server');
  const program = findProgram('redis-server');
  const server = program && (await startRedis(program));
  const redis =
    server && (await measure(String(server.port), ofFleet, PAUSE_MS).finally(server.stop));
  return [{ tally, folder, redis }];
});

const row = (label, source, path) => ({
  label,
  value: ({ all }) => all[source]?.[path],
  unit: 'ms',
  atMost: 2000,
});

export const rows = [
  { label: 'a request of the load, the median', value: ({ all }) => all.tally.turn, unit: 'ms' },
  row('/metrics', 'tally', '/metrics'),
  row('stats.json', 'tally', '/stats.json'),
  row("a new watch's first call", 'tally', '/watch'),
  ...Object.entries({ folder: 'a folder', redis: 'Redis' }).flatMap(([source, store]) => [
    row(`a fleet's scrape, on ${store}`, source, '/metrics'),
    row(`a fleet's flush(), on ${store}`, source, 'longestFlush'),
    { ...row('the same, with the request that asks for it', source, '/flush'), atMost: undefined },
  ]),
];
