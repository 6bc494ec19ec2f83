import { hostname } from 'node:os';
import { createTally } from 'tallyring';
import { createMeter } from 'tallyring/aggregates';
import { dashboard } from 'tallyring/dashboard';
import { joinFleet } from 'tallyring/fleet';
import { redisStore } from 'tallyring/redis';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../support/programs.js';
import { CLIENTS, startRedis } from '../support/redis.js';
import { executablePath, launch, rowsOf, violationsIn, visit } from './browser.js';
import { complete, serve } from './support.js';

const program = findProgram('redis-server');

test.skipIf(!executablePath || !program)(
  "a Redis fleet's page names the failing member, and says at once when the store is down",
  async () => {
    const redis = await startRedis(program);
    onTestFinished(() => redis.stop());
    const { client, close } = await CLIENTS.ioredis(redis.port);
    onTestFinished(close);
    const store = redisStore(client, { name: 'shop' });
    const tallies = [createTally({ labels: ['tenant'] }), createTally({ labels: ['tenant'] })];
    const fleets = await Promise.all(
      tallies.map((tally) => joinFleet(tally, { store, onError() {} })),
    );
    onTestFinished(() => Promise.all(fleets.map((fleet) => fleet.close())));
    complete(tallies[0], 120, { route: '/a', labels: { tenant: 'acme' } });
    complete(tallies[1], 60, { route: '/a', labels: { tenant: 'globex' }, status: 500 });

    const browser = await launch();
    onTestFinished(() => browser.close());
    const aggregates = { bytes: createMeter() };
    const { url } = await serve(dashboard(fleets[0], { auth: 'none', aggregates }));
    const { page, texts, complaints } = await visit(browser, url);
    const name = expect.stringContaining(`${hostname()} pid ${process.pid}`);
    const p99 = expect.stringMatching(/ ms$/);
    await expect
      .poll(() => rowsOf(page, '#members'))
      .toEqual([
        [name, '60', '60 100%', p99],
        [name, '120', '0', p99],
      ]);
    await expect.poll(() => texts('#labels .name')).toEqual(['globex', 'acme']);
    expect(await page.innerText('#aggregates')).toContain(
      'Partial: only the process that answered',
    );
    expect(complaints).toEqual([]);

    await redis.stop();
    await expect.poll(() => texts('#status')).toEqual(['Outdated']);
    await page.reload();
    await page.waitForSelector('body:not([data-state="connecting"])');
    expect(await texts('#status')).toEqual(['Outdated']);
    expect(await page.innerText('#alert')).toMatch(/frozen or too low\..*store/i);
    expect(await violationsIn(page)).toEqual([]);
  },
);
