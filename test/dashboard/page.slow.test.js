import { createTally } from 'tallyring';
import { dashboard } from 'tallyring/dashboard';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { executablePath, launch, rowsOf, violationsIn, visit } from './browser.js';
import { stageIncident } from './incident.js';
import { complete, serve } from './support.js';

describe.skipIf(!executablePath)('the page, in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());

  async function open(tally, parts, view) {
    const server = await serve(dashboard(tally, { auth: 'none', ...parts }));
    const visitor = await visit(browser, server.url, view);
    onTestFinished(() => visitor.page.close());
    return { server, ...visitor };
  }

  test.each([
    [1280, 'light'],
    [1280, 'dark'],
    [360, 'light'],
    [360, 'dark'],
  ])('%i px, %s: accessible when live, on a route and when greyed', async (width, colorScheme) => {
    const { tally, parts } = stageIncident();
    const { server, page } = await open(tally, parts, {
      viewport: { width, height: 800 },
      colorScheme,
    });
    expect(await violationsIn(page)).toEqual([]);
    await page.locator('#change-rows a').first().click();
    await page.waitForSelector('.filtered');
    expect(await violationsIn(page)).toEqual([]);
    server.stop();
    await page.waitForSelector('[data-state="lost"]');
    expect(await violationsIn(page)).toEqual([]);
  });

  test("lists a fleet's members as text, the stale first and then the failing", async () => {
    const member = (host, errors, stalenessMs) => {
      const minute = { count: 60, errors, p99: 5 };
      return { id: host, host, pid: 7, minute, stalenessMs, stale: stalenessMs > 2000 };
    };
    const members = [member('a', 0, 310), member('<img src=x>', 30, 310), member('z', 0, 41_000)];
    const { server, page, texts } = await open(createTally());
    const report = await (await fetch(`${server.url}/stats.json`)).json();
    const json = { ...report, health: { ...report.health, members } };
    await page.route('**/stats.json*', (route) => route.fulfill({ json }));
    await page.waitForSelector('#members:not([hidden])');
    expect(await rowsOf(page, '#members')).toEqual([
      ['z pid 7 stale for 41 s', '60', '0', '5.0 ms'],
      ['<img src=x> pid 7', '60', '30 50.0%', '5.0 ms'],
      ['a pid 7', '60', '0', '5.0 ms'],
    ]);
    expect(await texts('#members-summary')).toEqual(['3 members, 1 stale, last minute']);
  });

  test('says why a source is refused', async () => {
    const source = { snapshot: createTally().snapshot };
    const { texts } = await open(source);
    source.snapshot = () => ({ ...createTally().snapshot(), routes: () => [] });
    await expect.poll(() => texts('#alert-text')).toEqual([expect.stringContaining('unchanged')]);
  });

  test('a search finds a route that the table leaves out', async () => {
    const tally = createTally();
    for (let index = 0; index < 300; index++) {
      complete(tally, index === 250 ? 1 : 2, {
        route: `/r/${index}`,
        latency: index === 250 ? 1 : 50,
      });
    }
    const { page, texts } = await open(tally);
    expect(await texts('#routes .name')).not.toContain('/r/250');
    await page.getByRole('searchbox').fill('/r/250');
    await expect.poll(() => texts('#routes .name')).toEqual(['/r/250']);
    await page.reload();
    await expect.poll(() => texts('#routes .name')).toEqual(['/r/250']);
  });
});
