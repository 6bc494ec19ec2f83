import { expect, onTestFinished, test } from 'vitest';
import { executablePath, launch, visit } from './browser.js';
import { startDemo } from './demo.js';

test.skipIf(!executablePath)(
  "demo --keep shows its threads' traffic at the URL it prints",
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
    expect(complaints).toEqual([]);
  },
);
