import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createTally } from 'tallyring';
import { expect, onTestFinished, test } from 'vitest';
import { readyThread, sharedWords } from '../support/threads.js';

function blockUntilTold({ attachTally }, { handle, gate }, { parentPort }) {
  attachTally(handle).add();
  parentPort.postMessage('counted');
  Atomics.wait(gate, 0, 0);
}

test('a thread that is blocked right now shows as blocked, and no longer once it has ended', async () => {
  const tally = createTally();
  const gate = sharedWords(1);
  const worker = await readyThread(blockUntilTold, { handle: tally.share(), gate });
  onTestFinished(() => worker.terminate());
  await expect.poll(() => tally.loop('1m').delay.max).toBeGreaterThan(300);
  expect(tally.loop('1m').utilization).toBeGreaterThan(0.95);

  // The loop's timer does not keep the thread alive.
  Atomics.store(gate, 0, 1);
  Atomics.notify(gate, 0);
  await once(worker, 'exit');
  await expect.poll(() => tally.loop('1s').utilization).toBe(null);
});

test('the figures keep no process alive', () => {
  const program = `const tally = (await import('tallyring')).createTally();
    tally.add();
    console.log(typeof tally.loop('1m').utilization);`;
  const options = { cwd: 'test', encoding: 'utf8', timeout: 30_000 };
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', program], options)).toBe(
    'number\n',
  );
});
