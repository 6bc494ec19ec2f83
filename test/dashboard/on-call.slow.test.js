// What someone on call needs from the page, on one process and on a fleet, at a desk and on a phone.
import { createWindowStore } from 'tallyring/aggregates';
import { dashboard } from 'tallyring/dashboard';
import { joinFleet } from 'tallyring/fleet';
import { createLimiter } from 'tallyring/limit';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { intercepted, memoryStore } from '../fleet/memory-store.js';
import { executablePath, launch, rowsOf, violationsIn, visit } from './browser.js';
import { byTenant, MINUTE, SECOND, simulate, tenantShares } from './simulation.js';
import { complete, serve } from './support.js';

const NOON = Date.UTC(2030, 0, 1, 12);
const ROUTE = { route: '/a', rate: 10, latency: 9 };
const ROUTES = Array.from({ length: 9 }, (_, at) => ({ ...ROUTE, route: `/r${at}`, rate: 20 }));
const POLL = { route: '/poll', rate: 2, latency: 5, waits: { ms: 25 * SECOND, share: 0.9 } };

let browser;
beforeAll(async () => {
  browser = executablePath && (await launch());
});
afterAll(() => browser?.close?.());

const VIEWS = [
  ['one process', 1280],
  ['one process', 320],
  ['a fleet', 1280],
  ['a fleet', 360],
];

describe.skipIf(!executablePath).each(VIEWS)('%s, %i px', (kind, width) => {
  const isFleet = kind === 'a fleet';

  /** Traffic that has been calm for three minutes at noon. */
  function calm(routes, minutes = 3) {
    const simulation = simulate(1, routes, { start: NOON - minutes * MINUTE });
    simulation.run(minutes * MINUTE, {}, (tick) => tick(12, 1));
    return simulation;
  }

  async function sourceOf({ tally, now }, store = memoryStore()) {
    if (!isFleet) return { source: tally, flush() {} };
    const fleet = await joinFleet(tally, { store, clock: now, onError() {} });
    onTestFinished(() => fleet.close());
    await fleet.flush();
    return { source: fleet, flush: fleet.flush };
  }

  async function browse(handler, query = '') {
    const server = await serve(handler);
    const view = { viewport: { width, height: 800 }, timezoneId: 'UTC' };
    const visitor = await visit(browser, server.url + query, view);
    onTestFinished(() => visitor.page.close());
    const rows = () =>
      visitor.page
        .locator('#change-rows li > .change')
        // biome-ignore lint/performance/useDomNodeTextContent: the text as it is rendered is wanted
        .evaluateAll((all) => all.map((row) => row.innerText.replace(/\s+/g, ' ').trim()));
    const overflow = () => document.documentElement.scrollWidth - innerWidth;
    expect(await visitor.page.evaluate(overflow)).toBeLessThanOrEqual(0);
    return { ...visitor, server, rows };
  }

  async function open(simulation, parts = {}, store = undefined) {
    const { source, flush } = await sourceOf(simulation, store);
    return { flush, ...(await browse(dashboard(source, { auth: 'none', ...parts }))) };
  }

  test('with little history, the page says how little, and still finds a route that fails', async () => {
    const simulation = simulate(1, [ROUTE, { ...ROUTE, route: '/new', rate: 0 }], { start: NOON });
    simulation.run(28 * SECOND);
    const { texts, rows, flush } = await open(simulation);
    expect(await texts('#changes-note')).toEqual([
      expect.stringMatching(/in the 28 s since.*little history/),
    ]);
    expect(await texts('#since')).toEqual(['12:00:00, 28 s ago']);
    simulation.run(5 * SECOND, { '/new': { rate: 10, errors: 1 } });
    await flush();
    await expect.poll(rows).toEqual(['failing GET /new 5xx 100% since 12:00:28 for 5 s']);
  });

  test('routes that have failed or been silent for 65 minutes are still there', async () => {
    const simulation = calm(
      [ROUTE, { ...ROUTE, route: '/b' }].map((route) => ({ ...route, rate: 2 })),
      10,
    );
    simulation.run(65 * MINUTE + 10 * SECOND, { '/a': { errors: 1 }, '/b': { rate: 0 } });
    expect(await (await open(simulation)).rows()).toEqual([
      expect.stringMatching(/^failing GET \/a .* since about 12:00 for 65 min/),
      expect.stringMatching(/^silent GET \/b .* since (about 12:00|11:50)/),
    ]);
  });

  test('a small tenant that fails on every route is one row, and first in a table that sorts', async () => {
    const simulation = calm(byTenant(ROUTES, { ...tenantShares(19, 0.98), acme: 0.02 }));
    simulation.run(30 * SECOND, { acme: { errors: 1 } });
    const { page, rows } = await open(simulation);
    expect(await rows()).toEqual([
      expect.stringMatching(/^failing tenant acme 5xx 0% → 100% since 12:00:0[01]/),
    ]);
    const firstValue = async () => (await rowsOf(page, '#labels'))[0][0];
    expect(await firstValue()).toBe('acme failing');
    await page.locator('#labels').getByRole('button', { name: 'Requests' }).click();
    expect(await firstValue()).toBe('t0');
    await page.locator('#change-rows a').first().click();
    expect(page.url()).toContain('label.tenant=acme');
  });

  test('a route that burns the loop is one row, with its victims under it', async () => {
    const simulation = calm(ROUTES);
    let seconds = 0;
    const burn = (tick) => ++seconds % 2 === 0 && tick(1210, 1200, [['GET', '/r0', 1140]]);
    simulation.run(20 * SECOND, { all: { latency: 600 } }, burn);
    const { page, rows, texts } = await open(simulation);
    expect(await rows()).toEqual([
      expect.stringMatching(/^overloaded GET \/r0 delay .*1.2 s since/),
    ]);
    await page.getByText('9 related changes').click();
    expect(await page.locator('#change-rows details .change:visible').count()).toBe(9);
    expect(await texts('#routes tr:has([href$="r0"]) [data-heading="Loop"]')).toEqual(['95.0%']);
    expect(await texts('#readout-delay')).toEqual(['1.2 s']);
    expect(await violationsIn(page)).toEqual([]);
  });

  test('a hang is hung from its start, and a long poll is nothing', async () => {
    const simulation = calm([ROUTE, POLL]);
    const hang = { '/a': { waits: { ms: MINUTE, status: 499 } } };
    simulation.run(15 * SECOND, hang);
    const { page, rows, flush } = await open(simulation);
    expect(await rows()).toEqual([expect.stringMatching(/^hung GET \/a wait .* since 12:00:00/)]);
    expect((await rowsOf(page, '#pending')).map(([route]) => route)).toEqual([
      'GET /a hung',
      'GET /poll',
    ]);
    simulation.run(75 * SECOND, hang);
    await flush();
    await expect
      .poll(rows)
      .toEqual([expect.stringMatching(/^hung GET \/a .* since 12:00 for 90 s/)]);
  });

  test('a login that is rejected, and a silence whose start only grows coarser', async () => {
    const simulation = calm([ROUTE, { ...ROUTE, route: '/login' }]);
    simulation.run(20 * SECOND);
    const incident = { '/a': { rate: 0 }, '/login': { status: 401 } };
    const { rows, flush } = await open(simulation);
    for (const [seconds, since] of [
      [30, '12:00:20 for 30 s'],
      [41, '12:00 for 91 s'],
      [15, '12:00 for 106 s'],
    ]) {
      simulation.run(seconds * SECOND, incident);
      await flush();
      await expect
        .poll(rows)
        .toEqual([
          `rejected GET /login 4xx 0% → 100% since ${since}`,
          expect.stringMatching(new RegExp(`^silent GET /a .* since ${since}$`)),
        ]);
    }
  });

  test('a restart between two polls is told', async () => {
    let handler = dashboard((await sourceOf(calm([ROUTE]))).source, { auth: 'none' });
    const { texts } = await browse((...all) => handler(...all));
    const next = simulate(2, [ROUTE], { start: NOON + 2 * SECOND });
    next.run(SECOND);
    handler = dashboard((await sourceOf(next)).source, { auth: 'none' });
    await expect
      .poll(() => texts('#restart'))
      .toEqual([expect.stringContaining('restarted at 12:00:02')]);
  });

  test.runIf(isFleet)(
    'a store that is down is named, with no all-clear and no advice on middleware',
    async () => {
      const simulation = simulate(1, [], { start: NOON });
      let isDown = false;
      const store = intercepted(memoryStore(), (_, call) =>
        isDown ? Promise.reject(new Error('a secret')) : call(),
      );
      const { page, texts } = await open(simulation, {}, store);
      isDown = true;
      await page.waitForSelector('[data-state="outdated"]');
      expect(await page.locator('#welcome').isVisible()).toBe(false);
      expect(await texts('#changes-note')).toEqual([expect.stringContaining('Not known')]);
      simulation.run(6 * MINUTE);
      await page.waitForSelector('[data-state="lost"]');
      expect(await texts('#alert-text')).toEqual([
        expect.stringMatching(/^No data. The fleet's store, memory, cannot be read/),
      ]);
    },
  );

  test('clients have a readable key, in its own order, with 429s apart from 404s', async () => {
    const simulation = calm([]);
    const { tally } = simulation;
    for (let client = 0; client < 4000; client++)
      complete(tally, 3, { route: '/a', key: `c${client}` });
    complete(tally, 15_000, { route: '/a', key: '2001:db8:85a3::8a2e:370', status: 429 });
    complete(tally, 900, { route: '/a', key: 'abc\u202efed', status: 404 });
    const { page } = await open(simulation);
    expect((await rowsOf(page, '#clients')).slice(0, 2)).toEqual([
      [
        '2001:db8:85a3::8a2e:370 /a',
        expect.stringMatching(/ to 15,0\d\d$/),
        expect.stringMatching(/^1[45],\d{3}$/),
        '0',
        '0',
      ],
      ['abc\\u202efed /a', expect.any(String), '0', expect.stringMatching(/^[89]\d\d$/), '0'],
    ]);
    expect((await page.locator('#clients .name').first().boundingBox()).height).toBeLessThan(45);

    const sideways = ({ scrollWidth, clientWidth }) => scrollWidth - clientWidth;
    expect(await page.locator('#clients .scroller').evaluate(sideways)).toBe(0);

    // Backwards through a scrolled table, the focus stays clear of its headings.
    await page.locator('#clients .copy').last().focus();
    for (let press = 0; press < 18; press++) {
      await page.keyboard.press('Shift+Tab');
      const [head, focused] = await Promise.all(
        ['#clients thead', ':focus'].map((each) => page.locator(each).boundingBox()),
      );
      expect(focused.y).toBeGreaterThanOrEqual(head.y + head.height - 1);
    }
  });

  test("this month's largest tenant comes first, under plain headings, and figures are exact", async () => {
    const simulation = calm([ROUTE]);
    const { now: clock } = simulation;
    const usage = createWindowStore({ clock }).create({
      name: 'usage',
      size: 'month',
      timeZone: 'Europe/Berlin',
    });
    for (let at = 0; at < 22; at++) {
      usage.write({ ts: NOON - 5 * 86_400_000, key: `old${at}`, value: 9e6 });
      usage.write({ ts: NOON, key: `old${at}`, value: 36 });
    }
    usage.write({ ts: NOON, key: 'new', value: 12_345.67 });
    const api = createLimiter({ limit: 5, window: '150s', clock });
    const { page, texts } = await open(simulation, { aggregates: { usage }, limiters: { api } });
    expect((await rowsOf(page, '#aggregates'))[0].slice(0, 3)).toEqual(['new', '1', '12,345.67']);
    expect(await texts('#aggregates th')).toEqual(expect.arrayContaining(['Sum', 'Previous sum']));
    expect(await texts('#aggregates header span')).toEqual(['January 2030, Europe/Berlin']);
    expect(await texts('#limiters .detail')).toContain('5 in 150 s');
    expect(await page.locator('th:not(:has(button))').count()).toBe(0);
  });

  test('"Show all traffic" clears a bad parameter', async () => {
    const { page, server } = await open(calm([ROUTE]));
    await page.goto(`${server.url}?status=500&window=7d&token=mine`);
    await page.getByRole('link', { name: 'Show all traffic' }).click();
    await page.waitForSelector('[data-state="live"]');
    expect(new URL(page.url()).search).toBe('?token=mine');
  });
});
