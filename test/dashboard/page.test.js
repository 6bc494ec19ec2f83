import { createTally } from 'tallyring';
import { dashboard } from 'tallyring/dashboard';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { executablePath, launch, visit } from './browser.js';
import { complete, serve } from './support.js';

const FIGURES = '.figures dt + dd';
const ROUTES = '#route-rows .name';

describe.skipIf(!executablePath)('the page, in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());

  async function setUp({ fill = threeRoutes, wrap = (tally) => tally, auth = 'none', view } = {}) {
    const time = { now: Date.UTC(2030, 0, 1, 12, 0, 30) };
    const tally = createTally({ clock: () => time.now });
    fill(tally);
    const server = await serve(dashboard(wrap(tally), { auth }));
    const visitor = await visit(browser, server.url, { timezoneId: 'UTC', ...view });
    onTestFinished(() => visitor.page.close());
    return { time, tally, server, ...visitor };
  }

  function threeRoutes(tally) {
    complete(tally, 1200, { route: '/b', latency: 2, key: 'heavy' });
    complete(tally, 30, { route: '/c', latency: 1500, key: 'light' });
    complete(tally, 20, { route: '/a', latency: 40, method: 'POST', status: 500 });
  }

  test('shows the traffic, and falls to 0 when it stops', async () => {
    const { time, tally, page, texts, complaints, requested, server } = await setUp();
    expect(await texts(FIGURES)).toEqual(['1,250', '1,250', '1,250', '1,250', '0', '1.6%']);
    expect(await texts('#route-rows td')).toEqual([
      ...['GET/b', '1,200', '20.0', '0', '2.0 ms', '2.0 ms'],
      ...['GET/c', '30', '0.50', '0', '1.5 s', '1.5 s'],
      ...['POST/a', '20', '0.33', '100% 20', '40.0 ms', '40.0 ms'],
    ]);
    expect(await texts('#client-rows td')).toEqual(['heavy', '1,200', 'light', '30']);

    tally.begin();
    time.now += 1000;
    await expect.poll(() => texts(FIGURES)).toEqual(['0', '1,251', '1,251', '1,251', '1', '1.6%']);
    time.now += 120_000;
    await expect.poll(() => texts(FIGURES)).toEqual(['0', '0', '1,251', '0', '1', '–']);
    expect(await texts('#route-rows tr, #client-rows tr')).toEqual([]);

    await page.getByRole('button', { name: 'Hour' }).click();
    await expect.poll(() => texts(ROUTES)).toEqual(['/b', '/c', '/a']);
    expect(await texts('#route-rows tr:first-child td:nth-child(3)')).toEqual(['0.33']);
    expect(complaints).toEqual([]);
    expect(requested.filter((url) => !url.startsWith(`${server.url}/`))).toEqual([]);
  });

  test('sorts by mouse and by keyboard, and keeps order and focus through updates', async () => {
    const { tally, page, texts } = await setUp();
    const heading = (name) => page.getByRole('button', { name, exact: true });
    for (const [name, order] of [
      ['Route', ['/a', '/b', '/c']],
      ['Route', ['/c', '/b', '/a']],
      ['Errors', ['/a', '/b', '/c']],
      ['Requests', ['/b', '/c', '/a']],
      ['p50', ['/c', '/a', '/b']],
    ]) {
      await heading(name).click();
      expect(await texts(ROUTES)).toEqual(order);
    }
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    complete(tally, 1, { route: '/d', latency: 100 });
    await expect.poll(() => texts(ROUTES)).toEqual(['/c', '/d', '/a', '/b']);
    expect(await texts('[aria-sort="descending"] :focus')).toEqual(['p99']);
  });

  test('keeps selected text while its row changes rank and the rest updates', async () => {
    const { tally, page, texts } = await setUp();
    const selected = () => page.evaluate(() => String(getSelection()));
    await page.getByText('light', { exact: true }).selectText();
    complete(tally, 2000, { route: '/c', key: 'light' });
    await expect.poll(() => texts('#client-rows td')).toEqual(['light', '2,030', 'heavy', '1,200']);
    expect(await selected()).toBe('light');
    complete(tally, 2000, { route: '/b', key: 'heavy' });
    await expect.poll(() => texts('#client-rows td')).toEqual(['heavy', '3,200', 'light', '2,030']);
    expect(await selected()).toBe('light');

    await page.locator('#minute').selectText();
    tally.add(1);
    await expect.poll(() => texts('#hour')).toEqual(['5,251']);
    expect(await selected()).toBe('5,250');
    expect(await page.isVisible('#held')).toBe(true);
    await page.locator('h1 svg').click();
    await expect.poll(() => texts('#held:visible, #minute')).toEqual(['5,251']);
  });

  test("reads out a chart's bars by keyboard and by mouse", async () => {
    const { time, page, texts } = await setUp();
    time.now += 1000;
    await expect.poll(() => texts('#second')).toEqual(['0']);
    await page.locator('#seconds').press('ArrowLeft');
    expect(await texts('#seconds-readout')).toEqual(['12:00:30 · 1,250 requests']);
    const bars = page.locator('#minutes .u-over');
    await bars.hover({ position: { x: (await bars.boundingBox()).width - 4, y: 20 } });
    await expect.poll(() => texts('#minutes-readout')).toEqual(['12:00 · 1,250 requests so far']);
  });

  test('shows markup in a route, key or member as text, within the width of a phone', async () => {
    const markup = `<img src=x onerror=console.log(1)>${'w'.repeat(80)}`;
    const { page, texts, complaints } = await setUp({
      fill: (tally) => complete(tally, 1, { route: markup, key: markup }),
      wrap: (tally) => asFleet(tally, [{ id: markup, stalenessMs: 0, stale: false }]),
      view: { viewport: { width: 320, height: 640 }, colorScheme: 'dark' },
    });
    expect(await texts('.name')).toEqual([markup, markup, markup]);
    expect(await page.locator('img').count()).toBe(0);
    const rightmost = await page
      .locator('.panel, td')
      .evaluateAll((all) => Math.max(...all.map((one) => one.getBoundingClientRect().right)));
    expect(rightmost).toBeLessThanOrEqual(320);
    expect(complaints).toEqual([]);
  });

  const asFleet = (tally, members) => ({
    async snapshot(options) {
      const snapshot = tally.snapshot(options);
      return { ...snapshot, health: () => ({ ...snapshot.health(), members }) };
    },
  });

  test("lists a fleet's members, the stale first, and says when its time stands still", async () => {
    const members = [
      { id: 'a', stalenessMs: 310, stale: false },
      { id: 'b', stalenessMs: 41_000, stale: true },
    ];
    const { page, texts } = await setUp({ wrap: (tally) => asFleet(tally, members) });
    expect(await texts('#member-rows td')).toEqual(['b', 'stale, 41 s ago', 'a', '0.3 s ago']);
    expect(await texts('#members-summary')).toEqual(['2 members, 1 stale']);
    await page.evaluate(() => {
      const now = performance.now.bind(performance);
      performance.now = () => now() + 60_000;
    });
    await expect.poll(() => texts('#status')).toEqual(['Stalled']);
  });

  test('explains an empty tally until the first request', async () => {
    const { tally, page, complaints } = await setUp({ fill() {} });
    const welcome = page.getByText('No requests counted yet');
    expect(await welcome.isVisible()).toBe(true);
    tally.add();
    await expect.poll(() => welcome.isVisible()).toBe(false);
    expect(complaints).toEqual([]);
  });

  test('says when it has lost the server or its access, and recovers', async () => {
    let admitted = true;
    const { server, page, texts } = await setUp({ auth: () => admitted });
    const alert = async () => (await texts('#alert:visible')).join();
    server.stop();
    await expect.poll(alert).toMatch(/^Lost the server\..* from 12:00:30\.$/);
    expect(await page.title()).toMatch(/^Lost the server/);
    admitted = false;
    await server.restart();
    await expect.poll(alert).toMatch(/^Signed out/);
    admitted = true;
    await expect.poll(alert).toBe('');
    expect(await texts('#status')).toEqual(['Live']);
  });
});
