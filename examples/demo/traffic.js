// Light, varied traffic for `--keep`, so that there is something to look at.
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const TICK_MS = 20;
const MAX_OPEN = 200;
const id = () => Math.floor(Math.random() * 10_000);

/** Earlier ones are picked more often. */
const CALLS = [
  () => ['GET', `/products/${id()}`],
  () => ['GET', '/products'],
  () => ['GET', `/search?q=${id()}`],
  () => ['GET', `/orgs/${id()}/users/${id()}`],
  () => ['PUT', `/carts/${id()}/items/${id()}`],
  () => ['POST', '/checkout'],
  () => ['GET', `/old/${id()}.php`],
];
const skewed = (size) => Math.floor((size + 1) ** Math.random()) - 1;

/** Requests a second: a slow swell, and a burst every 25 seconds. */
function rateAt(seconds) {
  return 260 + 90 * Math.sin(seconds / 7) + (seconds % 25 > 22 ? 420 : 0);
}

export async function sendVariedTraffic(urls, durationMs) {
  let open = 0;
  const started = performance.now();
  while (performance.now() - started < durationMs) {
    const due = (rateAt((performance.now() - started) / 1000) * TICK_MS) / 1000;
    for (let left = Math.floor(due + Math.random()); left > 0 && open < MAX_OPEN; left--) {
      const [method, path] = CALLS[skewed(CALLS.length)]();
      const headers = { 'x-client': `203.0.113.${1 + skewed(250)}` };
      open++;
      request(urls[id() % urls.length] + path, { method, headers }, (res) => res.resume())
        .on('error', (error) => console.error(`${method} ${path}: ${error.message}`))
        .on('close', () => open--)
        .end();
    }
    await sleep(TICK_MS);
  }
}
