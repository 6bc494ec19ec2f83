import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { createTally } from 'tallyring';
import { dashboard } from 'tallyring/dashboard';

const SECONDS = 20;
const REQUESTS_A_SECOND = 2000;

/** Asks as the page does, from a process of its own, so that only the server's CPU is counted. */
const VIEWERS = `
  const [url, polls] = process.argv.slice(1);
  for (let poll = 0; poll < polls; poll++) {
    const response = await fetch(url, { headers: { 'cache-control': 'max-age=1' } });
    if (!(await response.json()).routes.length) throw new Error('No routes');
  }`;

function busyTally(routes) {
  let now = 0;
  const tally = createTally({ clock: () => now });
  for (let request = 0; request < 60 * REQUESTS_A_SECOND; request++) {
    now += 1000 / REQUESTS_A_SECOND;
    const route = `/api/resource-${request % routes}/:id`;
    const completion = { method: 'GET', route, status: 200, key: `client-${request % 997}` };
    tally.end(tally.begin() - 1.07 ** (request % 89), completion);
  }
  return tally;
}

/** Milliseconds of the server's CPU a second. The viewers' polls are spread evenly over each. */
const watchedBy = (viewers, routes) => async () => {
  // This clock skips the waits between polls. It also hides a build's length, so none is put off.
  let now = 0;
  const handler = dashboard(busyTally(routes), { auth: 'none', clock: () => now });
  const server = createServer((req, res) => {
    now += 1000 / viewers;
    handler(req, res);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/stats.json`;
  const args = ['--input-type=module', '-e', VIEWERS, url, String(viewers * SECONDS)];
  return async () => {
    const before = process.cpuUsage();
    await promisify(execFile)(process.execPath, args);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / SECONDS;
  };
};

export const title = 'what do open dashboards cost the server?';

export const rounds = 5;

export const contenders = {
  oneSmall: watchedBy(1, 50),
  twentySmall: watchedBy(20, 50),
  oneLarge: watchedBy(1, 2000),
  twentyLarge: watchedBy(20, 2000),
};

export const rows = [
  { label: 'one dashboard, 50 series', value: (round) => round.oneSmall, unit: 'ms/s' },
  {
    label: 'twenty dashboards ÷ one, 50 series',
    value: (round) => round.twentySmall / round.oneSmall,
    atMost: 2,
    goal: 1.2,
  },
  { label: 'one dashboard, 2,000 series', value: (round) => round.oneLarge, unit: 'ms/s' },
  {
    label: 'twenty dashboards ÷ one, 2,000 series',
    value: (round) => round.twentyLarge / round.oneLarge,
    atMost: 2,
    goal: 1.2,
  },
];
