// Usage: pnpm build && node scripts/screenshot.js [minutes]
// Takes docs/dashboard.png from the demo, after its traffic has run that long (default 20).
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { executablePath, launch, visit } from '../test/dashboard/browser.js';
import { startDemo } from '../test/dashboard/demo.js';

const minutes = Number(process.argv[2] ?? 20);
if (!(minutes >= 0 && minutes < 60)) {
  throw new RangeError(`minutes must be from 0 to below 60; got ${process.argv[2]}`);
}
if (!executablePath) process.exit(1);

const path = fileURLToPath(new URL('../docs/dashboard.png', import.meta.url));
const demo = await startDemo();
let browser;
try {
  browser = await launch();
  await sleep(minutes * 60_000);
  const { page } = await visit(browser, demo.url, {
    viewport: { width: 1280, height: 800 },
    deviceScaleFactor: 1.5,
    colorScheme: 'dark',
  });
  await page.screenshot({ path, fullPage: true });
  console.log(`Wrote ${path}`);
} finally {
  await browser?.close();
  await demo.stop();
}
