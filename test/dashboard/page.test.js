import { createServer } from 'node:http';
import express from 'express';
import { createTally } from 'tallyring';
import { dashboard } from 'tallyring/dashboard';
import { countRequests, limitRequests } from 'tallyring/express';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { listen } from '../http/support/client.js';
import { captureWarnings } from '../limit/suite.js';
import { executablePath, launch, rowsOf, violationsIn, visit } from './browser.js';
import { stageIncident } from './incident.js';
import { complete, serve } from './support.js';

const FIGURES = '.figures dt + dd:visible';
const ROUTES = '#routes tbody .name';
const PRESSED = '#windows [aria-pressed="true"]';

describe.skipIf(!executablePath)('the page, in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());

  async function open({ tally, parts }, { auth = 'none', view, query = '' } = {}) {
    const server = await serve(dashboard(tally, { auth, ...parts }));
    const visitor = await visit(browser, `${server.url}/${query}`, { timezoneId: 'UTC', ...view });
    const { page } = visitor;
    onTestFinished(() => page.close());
    const press = (name) =>
      page.locator('#windows, #routes').getByRole('button', { name, exact: true }).click();
    return { server, press, rows: (panel) => rowsOf(page, panel), ...visitor };
  }

  async function setUp({ fill = threeRoutes, ...options } = {}) {
    const time = { now: Date.UTC(2030, 0, 1, 11, 0, 0) };
    const tally = createTally({ clock: () => time.now });
    time.now += 3_630_999;
    fill(tally);
    return { time, tally, ...(await open({ tally }, options)) };
  }

  function threeRoutes(tally) {
    complete(tally, 1200, { route: '/b', latency: 2, key: 'heavy' });
    complete(tally, 30, { route: '/c', latency: 1500, key: 'light', status: 499 });
    complete(tally, 20, { route: '/a', latency: 40, method: 'POST', status: 500 });
  }

  test('shows the traffic, and falls to 0 when it stops', async () => {
    const { time, tally, page, press, rows, texts, complaints, requested, server } = await setUp();
    expect(await texts(FIGURES)).toEqual(['1,250', '1,250', '1,250', '1,250', '0', '1.6%']);
    expect(await rows('#routes')).toEqual([
      ['GET /b', '1,200', '20.0', '0', '0', '0', '2.0 ms', '2.0 ms', '2.0 ms', '–', '5.0%'],
      ['GET /c', '30', '0.50', '0', '0', '30 100%', '1.5 s', '1.5 s', '1.5 s', '–', '93.4%'],
      [
        'POST /a failing',
        '20',
        '0.33',
        '20 100%',
        '0',
        '0',
        '40.0 ms',
        '40.0 ms',
        '40.0 ms',
        '–',
        '1.7%',
      ],
    ]);
    expect(await rows('#clients')).toEqual([
      ['heavy /b', '1,200', '0', '0', '0'],
      ['light /c', '30', '0', '30', '0'],
    ]);
    expect(await page.innerText('#changes')).toMatch(/failing\s+POST\s+\/a/);

    tally.begin();
    time.now += 120_000;
    await expect.poll(() => texts(FIGURES)).toEqual(['0', '0', '1,251', '0', '1', '–']);
    expect(await texts('tbody tr')).toEqual([]);
    expect(await texts('#clients .note:visible')).toEqual(['No clients in the last 51 s.']);

    await press('1 h');
    await expect.poll(() => texts(ROUTES)).toEqual(['/b', '/c', '/a']);
    expect((await rows('#routes'))[0][2]).toBe('0.34');
    expect(complaints).toEqual([]);
    expect(requested.filter((url) => !url.startsWith(`${server.url}/`))).toEqual([]);
  });

  test('marks the figures that may lack what went to (other)', async () => {
    const tally = createTally({ clock: () => 1e12, labels: ['tenant'], maxSeries: 2 });
    complete(tally, 500, { labels: { tenant: 'large' } });
    complete(tally, 1, { labels: { tenant: 'small' } });
    complete(tally, 1, { labels: { tenant: 'small' }, status: 404 });
    const { page, rows, server } = await open({ tally });
    const names = (await rows('#labels')).map(([name]) => name);
    expect(names).toEqual(['large', '(other)', 'small partial']);
    expect(await page.isVisible('#partial')).toBe(false);
    expect(await violationsIn(page)).toEqual([]);

    await page.goto(`${server.url}/?label.tenant=small`);
    await expect.poll(() => page.isVisible('#partial')).toBe(true);
    expect((await rows('#routes'))[0][0]).toMatch(/partial$/);
    expect(await violationsIn(page)).toEqual([]);
  });

  test('tells what changed, and leads from there to the route and the tenant', async () => {
    const incident = stageIncident();
    const { page, rows, texts, complaints } = await open(incident);
    const changes = async () =>
      (await page.locator('#change-rows li').allInnerTexts()).map((text) =>
        text.replace(/\s+/g, ' '),
      );
    expect(await changes()).toEqual([
      'failing GET /r1 for tenant globex 5xx 0% → 100% since 12:06:10 for 20 s',
      'slow GET /r9 p99 9.0 ms → 2.0 s 12:01 to 12:02 ended 5 min ago',
    ]);
    expect((await rows('#routes'))[0][0]).toBe('GET /r1 failing');
    expect(await rows('#aggregates')).toEqual([['emails', '60', '6,000', '100', '1', '100']]);

    await page.locator('#routes a').first().click();
    await expect.poll(() => texts('#route-name')).toEqual(['GET /r1']);
    expect(await rows('#statuses')).toEqual([
      ['200', '196', '83.1%'],
      ['503', '40', '16.9%'],
    ]);
    expect(await rows('#labels')).toEqual([
      ['globex failing', '118', '40 33.9%', '9.0 ms'],
      ['acme', '118', '0', '9.0 ms'],
    ]);
    await page.locator('#change-rows a').click();
    await expect.poll(() => texts('#errors')).toEqual(['33.9%']);
    await page.getByRole('link', { name: 'All routes' }).click();
    await page.getByRole('combobox', { name: 'tenant' }).selectOption('acme');
    await expect.poll(() => texts('#completed, #errors')).toEqual(['649', '0%']);

    // A change that is over opens in a window that holds it.
    await page.locator('#change-rows a').click();
    await expect
      .poll(() => texts(`${PRESSED}, #route-name, #max`))
      .toEqual(['15 min', 'GET /r9', '2.0 s']);
    await page.goBack();
    await expect.poll(() => texts(`${PRESSED}, #route-name`)).toEqual(['1 min', '']);

    for (let call = 0; call < 10; call++) incident.limiter.take('acme');
    incident.time.now += 2000;
    await expect
      .poll(() => rows('#limiters'))
      .toEqual([['api 3 in 1 min', '3', '11 78.6%', '5.0/s']]);
    expect(complaints).toEqual([]);
  });

  test("names a wrong proxy setting in its limiter's row", async () => {
    captureWarnings();
    const incident = stageIncident();
    const { send } = await listen(createServer(express().use(limitRequests(incident.limiter))));
    await send('/', { headers: { 'x-forwarded-for': '192.0.2.1' } });
    const { texts } = await open(incident);
    await expect
      .poll(() => texts('#limiters .detail.warn'))
      .toEqual([expect.stringContaining("app.set('trust proxy', 1)")]);
  });

  test('keeps the window, sort, search and filter through a reload', async () => {
    const { page, press, texts } = await open(stageIncident(), { query: '?token=t' });
    await press('15 min');
    await press('max');
    await page.getByRole('combobox').selectOption('globex');
    await page.getByRole('searchbox').fill('GET /R');
    expect(await page.evaluate(() => location.search)).toBe(
      '?token=t&window=15m&sort=-max&label.tenant=globex&search=GET+%2FR',
    );
    await page.reload();
    await expect
      .poll(() => texts(`${PRESSED}, option:checked, [aria-sort]`))
      .toEqual(['15 min', 'globex', 'max']);
    expect((await texts(ROUTES))[0]).toBe('/r9');
    await page.getByRole('searchbox').press('End');
    await page.keyboard.type('7');
    expect(await texts(ROUTES)).toEqual(['/r7']);

    await page.goto(page.url().replace('label.tenant', 'label.tenat'));
    await expect.poll(() => page.innerText('#alert')).toMatch(/^No such view.*tenant.*tenat/);
    await page.getByRole('link', { name: 'Show all traffic' }).click();
    await expect.poll(() => texts('#status')).toEqual(['Live']);
  });

  test('sorts by mouse and by keyboard, and keeps order and focus through updates', async () => {
    const { tally, page, press, texts } = await setUp();
    for (const [name, order] of [
      ['Route', ['/a', '/b', '/c']],
      ['Route', ['/c', '/b', '/a']],
      ['5xx', ['/a', '/b', '/c']],
      ['Requests', ['/b', '/c', '/a']],
      ['p50', ['/c', '/a', '/b']],
    ]) {
      await press(name);
      expect(await texts(ROUTES)).toEqual(order);
    }
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    complete(tally, 1, { route: '/d', latency: 100 });
    await expect.poll(() => texts(ROUTES)).toEqual(['/c', '/d', '/a', '/b']);
    expect(await texts('[aria-sort="descending"] :focus')).toEqual(['p99']);
  });

  test('keeps selected text and the focus while rows change rank, and copies a key by keyboard', async () => {
    const view = { permissions: ['clipboard-read', 'clipboard-write'] };
    const { tally, page, texts } = await setUp({ view });
    const selected = () => page.evaluate(() => String(getSelection()));
    const clients = () => texts('#clients .name');
    await page.getByText('light', { exact: true }).selectText();
    complete(tally, 2000, { route: '/c', key: 'light' });
    await expect.poll(clients).toEqual(['light', 'heavy']);
    expect(await selected()).toBe('light');

    await page.locator('#minute').selectText();
    tally.add(1);
    await expect.poll(() => texts('#hour')).toEqual(['3,251']);
    expect(await selected()).toBe('3,250');
    expect(await page.isVisible('#held')).toBe(true);

    await page.locator('h1 svg').click();
    await page.getByRole('button', { name: 'Copy heavy' }).focus();
    complete(tally, 2000, { route: '/b', key: 'heavy' });
    await expect.poll(clients).toEqual(['heavy', 'light']);
    expect(await texts('#held:visible, #minute')).toEqual(['5,251']);
    await page.keyboard.press('Enter');
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('heavy');

    // As on plain HTTP.
    await page.evaluate(() => {
      navigator.clipboard.writeText = undefined;
    });
    await page.getByRole('button', { name: 'Copy light' }).press('Enter');
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('light');
  });

  test('reads out a step of all the charts, by keyboard and by mouse', async () => {
    const { page, texts } = await open(stageIncident());
    const slider = page.getByRole('slider');
    await slider.press('ArrowLeft');
    expect(await slider.getAttribute('aria-valuetext')).toBe(
      '12:06:29: 2xx 16, 3xx 0, 4xx 4, 5xx 2, errors 9.1%, p50 9.0 ms, p99 9.0 ms, max 9.0 ms, busy 0.60%, delay 2.0 ms',
    );
    await page.locator('#error-chart .u-over').hover({ position: { x: 3, y: 20 } });
    await expect.poll(() => texts('#readout, #readout-5xx')).toEqual(['12:05:31', '0']);
  });

  test('fits a phone, with markup as text, columns apart and nothing too small to touch', async () => {
    const incident = stageIncident();
    const markup = `<img src=x onerror=console.log(1)>${'w'.repeat(80)}`;
    complete(incident.tally, 4, {
      route: markup,
      key: markup,
      labels: { tenant: markup },
      status: 500,
      latency: 50.5,
    });
    const view = { viewport: { width: 320, height: 640 }, colorScheme: 'dark' };
    const { page, texts, complaints } = await open(incident, { view });
    expect((await texts('.name')).filter((text) => text === markup)).toHaveLength(3);
    expect(await page.locator('img').count()).toBe(0);

    const layout = await page.evaluate(() => {
      const textBox = (cell) => {
        const range = document.createRange();
        range.selectNodeContents(cell);
        return range.getBoundingClientRect();
      };
      const gaps = [...document.querySelectorAll('td + td')].map((cell) => {
        const [before, after] = [textBox(cell.previousElementSibling), textBox(cell)];
        return after.top >= before.bottom ? Infinity : after.left - before.right;
      });
      const targets = [...document.querySelectorAll('a, button, input, select')].filter((one) =>
        one.checkVisibility(),
      );
      return {
        width: document.documentElement.scrollWidth,
        gap: Math.min(...gaps),
        target: Math.min(...targets.flatMap((one) => [one.offsetWidth, one.offsetHeight])),
      };
    });
    expect(layout.width).toBe(320);
    expect(layout.gap).toBeGreaterThanOrEqual(10);
    expect(layout.target).toBeGreaterThanOrEqual(44);
    expect(await violationsIn(page)).toEqual([]);
    expect(complaints).toEqual([]);
  });

  test('explains an empty tally, and then shows a hung request and how to name clients', async () => {
    const tally = createTally();
    const { page, rows, complaints } = await open({ tally });
    const welcome = page.getByText('No requests counted yet');
    expect(await welcome.isVisible()).toBe(true);
    const app = await serve(
      express()
        .use(countRequests(tally))
        .get('/hangs/:id', () => {}),
    );
    fetch(`${app.url}/hangs/1`).catch(() => {});
    await fetch(app.url);
    await expect
      .poll(() => rows('#pending'))
      .toEqual([['GET /hangs/:id', '1', expect.stringMatching(/ s$/)]]);
    expect(await welcome.isVisible()).toBe(false);
    expect(await page.isVisible('#clients-advice')).toBe(true);
    expect(complaints).toEqual([]);
  });

  test('says when it has lost the server or its access, keeps its labels true, and recovers', async () => {
    let admitted = true;
    const { server, page, press, texts } = await setUp({ auth: () => admitted });
    const alert = async () => (await texts('#alert-text:visible')).join();
    server.stop();
    await press('1 h');
    await expect.poll(alert).toMatch(/^Lost the server\..* from 12:00:30\.$/);
    expect(await page.title()).toMatch(/^Lost the server/);
    expect(await texts(`${PRESSED}, #routes [data-window]`)).toEqual(['1 min', 'last minute']);
    admitted = false;
    await server.restart();
    await expect.poll(alert).toMatch(/^Signed out/);
    admitted = true;
    await expect.poll(alert).toBe('');
    expect(await texts(`#status, ${PRESSED}`)).toEqual(['Live', '1 h']);
  });
});
