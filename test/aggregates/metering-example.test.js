import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { startProgram } from '../support/programs.js';

const MAIN = fileURLToPath(new URL('../../examples/metering/main.js', import.meta.url));
const WINDOW = 10_000;

test('posted readings reach a scrape as the latest completed window', async () => {
  const example = await startProgram(process.execPath, [MAIN], {
    ready: /(http:\/\/127\.0\.0\.1:\d+)\. /,
    env: { ...process.env, PORT: '0' },
  });
  onTestFinished(() => example.stop());
  const url = example.match[1];
  async function post(reading) {
    const response = await fetch(`${url}/devices/boiler/readings`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(reading),
    });
    return { status: response.status, ...(await response.json()) };
  }

  // The nth window from `origin` uses n, for as far ahead as this test can run.
  const origin = Math.floor(Date.now() / WINDOW) * WINDOW - 2 * WINDOW;
  let wattHours = 1450;
  for (let n = 0; n < 10; n++) {
    wattHours += n;
    const ts = origin + n * WINDOW;
    expect(await post({ wattHours, ts })).toEqual({ status: 200, used: n, window: ts });
  }
  expect(await post({ wattHours: 10 })).toEqual({
    status: 422,
    error: 'wattHours fell from 1495 to 10',
  });
  expect(await post({ volts: 230 })).toEqual({ status: 422, error: 'wattHours is missing' });

  const latestCompleted = () => Math.floor((Date.now() - origin) / WINDOW) - 1;
  const scrape = async () => (await fetch(`${url}/metrics`)).text();
  const before = latestCompleted();
  const metrics = await scrape();
  const used = Number(/^device_energy_watt_hours\{device="boiler"\} (.+)$/m.exec(metrics)[1]);
  expect(used).toBeGreaterThanOrEqual(before);
  expect(used).toBeLessThanOrEqual(latestCompleted());
  expect(metrics).toMatch(/^http_requests_received_total 12$/m);

  const device = async () => (await fetch(`${url}/devices/boiler`)).json();
  await expect.poll(device).toMatchObject({
    lastMinute: { count: 10, sum: 45 },
    perReading: { count: 10, mean: 4.5 },
    windows: { length: 6 },
  });
});
