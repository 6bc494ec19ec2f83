import { expect, onTestFinished, test } from 'vitest';
import { executablePath, launch, visit } from './browser.js';
import { startDemo } from './demo.js';

test.skipIf(!executablePath)(
  "demo --keep shows its threads' traffic, and then its incident and its overload, at the URL it prints",
  async () => {
    const demo = await startDemo();
    onTestFinished(() => demo.stop());
    const browser = await launch();
    onTestFinished(() => browser.close());
    const { texts, complaints } = await visit(browser, demo.url);

    await expect
      .poll(() => texts('.name'))
      .toEqual(
        expect.arrayContaining(['/products/:id', '/checkout', '(unmatched)', '203.0.113.1']),
      );
    const [hour] = await texts('#hour');
    expect(Number(hour.replaceAll(',', ''))).toBeGreaterThan(3000);
    expect(await texts('#threads')).toEqual(['4']);
    await expect
      .poll(() => texts('#change-rows :is(.kind, .name)').then(String), { timeout: 50_000 })
      .toMatch(/slow,\/checkout/);
    await expect
      .poll(() => texts('#change-rows li > .change :is(.kind, .name)').then(String), {
        timeout: 110_000,
      })
      .toMatch(/overloaded,\/reports\/:year/);
    expect(complaints).toEqual([]);
  },
  200_000,
);
