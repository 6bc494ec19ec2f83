// A fleet whose tenants change from day to day, with default options.
import { member } from './support.js';

const ROUTES = Array.from({ length: 10 }, (_, at) => `/route${at}`);
const TENANTS = 60;

/** One request of each route and status. Gives how many there were; half are errors. */
export function serveTenant({ serve }, tenant) {
  for (const route of ROUTES) {
    for (const status of [200, 500]) serve(1, { route, status, labels: { tenant: `t${tenant}` } });
  }
  return 2 * ROUTES.length;
}

/** Three of the tenants are replaced each day. Each member sees them all. */
export function serveDay(members, day) {
  let served = 0;
  for (const each of members) {
    for (let tenant = 3 * day; tenant < 3 * day + TENANTS; tenant++)
      served += serveTenant(each, tenant);
  }
  return served;
}

/** Starts new members, and closes the old. */
export async function deploy(store, clock, old, count) {
  const members = [];
  while (members.length < count)
    members.push(await member(store, clock, { tallyOptions: { labels: ['tenant'] } }));
  for (const { fleet, tally } of old) await fleet.close().then(() => tally.close());
  return members;
}
