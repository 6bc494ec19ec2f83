// Rollbacks, lost and repeated commands and restarts of writers, in a seeded order, on a real Redis.
import { expect, test } from 'vitest';
import { HOUR, MINUTE, manualClock } from '../support/clock.js';
import { findProgram } from '../support/programs.js';
import { seeded } from '../support/random.js';
import { openWriter } from './billing.js';
import { connect, intercepted, skippableTime, snapshot, standalone } from './deployments.js';

const program = findProgram('redis-server');
const SEEDS = Array.from({ length: 6 }, (_, seed) => seed);

async function start(random) {
  const deployment = await standalone(program);
  const client = await connect(deployment, random.pick(['ioredis', 'node-redis']));
  const clock = manualClock();
  const settings = { size: 'day', timeZone: 'Europe/Berlin' };

  async function join() {
    const link = { fault: undefined, delayed: [], isCut: false };
    const around = async (send) => {
      if (link.isCut) throw new Error('Connection is closed.');
      const { fault } = link;
      link.fault = undefined;
      if (fault === undefined) return send();
      if (fault === 'reply lost') await send();
      if (fault === 'delayed') link.delayed.push(send);
      throw new Error('read ECONNRESET');
    };
    return { link, ...(await openWriter(intercepted(client, around), { clock, settings })) };
  }

  const writers = [await join(), await join(), await join(), await join()];
  let rollBack = await snapshot(deployment.admin);
  /** One of the things that can go wrong. */
  async function disturb({ link }) {
    const roll = random.next();
    if (roll < 0.1) rollBack = await snapshot(deployment.admin);
    else if (roll < 0.35) await rollBack();
    else if (roll < 0.5)
      await link.delayed
        .shift()?.()
        .catch(() => {});
    else link.fault = random.pick(['reply lost', 'reply lost', 'delayed', 'request lost']);
  }
  return { clock, join, writers, disturb };
}

const addTo = (totals, name, amount) => totals.set(name, (totals.get(name) ?? 0) + amount);

test.skipIf(!program).each(SEEDS)(
  'an event is billed once or said to be lost (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const skip = skippableTime();
    const { clock, join, writers, disturb } = await start(random);
    const dayOf = new Intl.DateTimeFormat('en-CA', { timeZone: 'Europe/Berlin' }).format;
    const accepted = new Map();
    const ids = writers.map((_, index) => index);
    // The first writer never ends, and looks at Redis after each of the others does.
    const [keeper] = writers;
    const tolerateLoss = (error) => expect(error.message).toMatch(/other processes wrote/);
    const flush = ({ usage }) => usage.flush().catch(tolerateLoss);
    const restarts = seed % 2 === 0 ? 0 : 0.06;

    for (let step = 0, nextId = 4; step < 200; step++) {
      const index = random.int(0, 3);
      const writer = writers[index];
      const roll = random.next();
      clock.now += random.int(0, HOUR);
      if (roll < restarts && index > 0) {
        await (random.next() < 0.5 ? writer.store.close().catch(tolerateLoss) : flush(writer));
        writer.link.isCut = true;
        await flush(keeper);
        [writers[index], ids[index]] = [await join(), nextId++];
      } else if (roll < 0.4) {
        await disturb(writer);
      } else {
        for (let events = random.pick([1, 20, 20, 900]); events > 0; events--) {
          const event = {
            ts: clock.now - random.int(0, 30 * HOUR),
            key: `${ids[index]} ${random.int(0, 400)}`,
          };
          if (writer.usage.write(event)) addTo(accepted, `${event.key} ${dayOf(event.ts)}`, 1);
        }
        if (roll < 0.85) await flush(writer);
      }
    }
    for (const writer of [...writers, keeper]) await flush(writer);
    skip(2 * MINUTE);

    const missing = new Map(accepted);
    for (const { key, start, count } of await keeper.usage.read()) {
      addTo(missing, `${key} ${dayOf(start)}`, -count);
    }
    const wrong = [...missing].filter(([, events]) => events !== 0);
    const isOfEndedWriter = (name) => !ids.includes(Number.parseInt(name, 10));
    expect(wrong.filter(([name, events]) => events < 0 || !isOfEndedWriter(name))).toEqual([]);
    const lost = wrong.reduce((sum, [, events]) => sum + events, 0);
    expect(keeper.usage.health()).toMatchObject({ lost, pending: 0 });
    expect(keeper.usage.health().rollbacks).toBeGreaterThan(0);
    expect(keeper.errors.some((message) => message.includes('other processes'))).toBe(lost > 0);
  },
);

test.skipIf(!program).each(SEEDS.slice(4))(
  'means and readings come back whole (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const { writers, disturb } = await start(random);
    const stores = writers.map(({ readings }) => readings);
    const [values, latest, calls] = [[], new Map(), []];

    for (let step = 0; step < 200; step++) {
      const index = random.int(0, 3);
      if (random.next() < 0.35) await disturb(writers[index]);
      for (let count = random.pick([1, 5, 5, 300]); count > 0; count--) {
        values.push(random.int(0, 1000));
        calls.push(writers[index].mean.add(values.at(-1)));
      }
      const meter = `meter ${random.int(0, 20)}`;
      latest.set(meter, { value: step, ts: step });
      await stores[index].set(meter, 'total', latest.get(meter));
      if (random.next() < 0.5) await Promise.all(calls.splice(0));
    }
    await Promise.all(calls);
    for (const [index, { link, mean }] of writers.entries()) {
      link.fault = undefined;
      await Promise.all([mean.read(), stores[index].delete('nobody', 'total')]);
      expect(await mean.health()).toMatchObject({ failed: 0 });
    }
    const sum = values.reduce((a, b) => a + b);
    expect(await writers[0].mean.read()).toEqual({
      count: values.length,
      mean: sum / values.length,
    });
    for (const [meter, reading] of latest)
      expect(await stores[0].get(meter, 'total')).toEqual(reading);
  },
);
