// Usage: pnpm build && node scripts/screenshot.js
// Takes docs/dashboard.png from the demo, during its first overload.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { OVERLOAD } from '../examples/demo/traffic.js';
import { executablePath, launch, visit } from '../test/dashboard/browser.js';
import { startDemo } from '../test/dashboard/demo.js';

if (!executablePath) process.exit(1);

const path = fileURLToPath(new URL('../docs/dashboard.png', import.meta.url));
const demo = await startDemo();
let browser;
try {
  // By then the last minute holds the end of the incident, calm traffic and the overload.
  await sleep((OVERLOAD.begins + 22) * 1000);
  browser = await launch();
  const { page } = await visit(browser, demo.url, {
    viewport: { width: 1280, height: 800 },
    deviceScaleFactor: 1.5,
    colorScheme: 'dark',
  });
  const routes = await page.locator('#routes').boundingBox();
  const clip = { x: 0, y: 0, width: 1280, height: routes.y + routes.height + 11 };
  await page.screenshot({ path, fullPage: true, clip });
  console.log(`Wrote ${path}`);
} finally {
  await browser?.close();
  await demo.stop();
}
