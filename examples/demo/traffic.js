// Light, varied traffic for `--keep`, with an incident and an overload every few minutes.
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

export const TENANTS = ['acme', 'globex', 'initech'];

/** In seconds from the start of each cycle. */
export const INCIDENT = { cycle: 300, paymentsFail: 30, scraperComes: 45, ends: 90 };
export const OVERLOAD = { begins: 105, ends: 135, reportsASecond: 2 };

const TICK_MS = 20;
const MAX_OPEN = 300;
const SCRAPER = { client: '198.51.100.7', rate: 150 };
const id = () => Math.floor(Math.random() * 10_000);

/** Earlier ones are picked more often. */
const CALLS = [
  () => ['GET', `/products/${id()}`],
  () => ['GET', '/products'],
  () => ['GET', `/search?q=${id()}`],
  () => ['POST', '/checkout'],
  () => ['GET', `/orgs/${id()}/users/${id()}`],
  () => ['PUT', `/carts/${id()}/items/${id()}`],
  () => ['GET', '/'],
  () => ['GET', `/old/${id()}.php`],
];
const skewed = (size) => Math.floor((size + 1) ** Math.random()) - 1;

/** How many requests to send in one tick, for `rate` a second. */
const dueAt = (rate) => Math.floor((rate * TICK_MS) / 1000 + Math.random());

/** `setPaymentsDown` is told when the shop's payment provider should fail, and when recover. */
export async function sendVariedTraffic(urls, durationMs, setPaymentsDown) {
  let open = 0;
  function send([method, path], client, tenant) {
    if (open >= MAX_OPEN) return;
    open++;
    const headers = { 'x-client': client, 'x-tenant': tenant };
    request(urls[id() % urls.length] + path, { method, headers }, (res) => res.resume())
      .on('error', (error) => console.error(`${method} ${path}: ${error.message}`))
      .on('close', () => open--)
      .end();
  }

  let paymentsAreDown = false;
  for (const started = performance.now(); performance.now() - started < durationMs; ) {
    const seconds = (performance.now() - started) / 1000;
    const isPast = (moment) => seconds % INCIDENT.cycle >= moment;
    const lasts = (moment) => isPast(moment) && !isPast(INCIDENT.ends);
    if (paymentsAreDown !== lasts(INCIDENT.paymentsFail)) {
      paymentsAreDown = !paymentsAreDown;
      setPaymentsDown(paymentsAreDown);
    }
    for (let left = dueAt(240 + 30 * Math.sin(seconds / 7)); left > 0; left--) {
      const tenant = TENANTS[skewed(TENANTS.length)];
      send(CALLS[skewed(CALLS.length)](), `203.0.113.${1 + skewed(90)}`, tenant);
    }
    for (let left = lasts(INCIDENT.scraperComes) ? dueAt(SCRAPER.rate) : 0; left > 0; left--) {
      send(['GET', `/search?q=${id()}`], SCRAPER.client, TENANTS.at(-1));
    }
    const isOverload = isPast(OVERLOAD.begins) && !isPast(OVERLOAD.ends);
    for (let left = isOverload ? dueAt(OVERLOAD.reportsASecond) : 0; left > 0; left--) {
      send(['GET', '/reports/2029'], '203.0.113.200', TENANTS[1]);
    }
    await sleep(TICK_MS);
  }
}
