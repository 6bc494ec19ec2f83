// Stops the writer of the loop's history after each single step, and runs a reader and a successor there.
import { expect, test, vi } from 'vitest';
import { applySteps, journalledAtomics, recordSteps } from '../../../../test/support/journal.js';
import { TIERS } from '../query/reader.ts';
import { LoopHistory } from './loop-history.ts';
import { LOOP_BYTES } from './loop-layout.ts';

vi.stubGlobal('Atomics', journalledAtomics);
vi.mock('./views.ts', async (original) => {
  const { journalledViews } = await import('../../../../test/support/journal.js');
  return journalledViews(await original());
});

test.each([
  ['in the same second', 500],
  ['in a slot that it reuses', 62_500],
])('a writer that dies %s leaves whole routes', (_, time) => {
  const buffer = new SharedArrayBuffer(LOOP_BYTES);
  const open = () => new LoopHistory(buffer, 0, '0');
  const start = time - 500;
  const routes = () => JSON.stringify(open().read(TIERS[0], start, time, 0)[0]?.routes ?? []);
  const writer = open();
  applySteps(recordSteps(() => writer.addRoutes(9, [['GET', '/old', 9]], 100)));
  const before = routes();
  const steps = recordSteps(() => writer.addRoutes(5, [['GET', '/new', 5]], time));
  const saved = new Uint8Array(buffer).slice();

  const seen = new Set();
  for (let taken = 0; taken <= steps.length; taken++) {
    new Uint8Array(buffer).set(saved);
    applySteps(steps.slice(0, taken));
    const left = routes();
    seen.add(left);
    applySteps(recordSteps(() => open().addRoutes(1, [['GET', '/next', 1]], time)));
    expect(JSON.parse(routes())).toEqual([...JSON.parse(left), ['GET', '/next', 1]]);
  }
  expect([...seen]).toEqual([before, JSON.stringify([...JSON.parse(before), ['GET', '/new', 5]])]);
});
