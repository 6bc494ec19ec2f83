import { checkFunction, checkOptions, refusal } from './check.ts';
import { parseWindow } from './query/reads.ts';
import type { Reads, WatchEvent, WatchOptions } from './types.ts';

/** Polled, because other threads move the count and an idle window falls with no write at all. */
const POLL_MS = 50;

function checkThreshold(name: string, value: unknown, max: number, allowed: string): void {
  if (typeof value !== 'number') throw new TypeError(refusal(name, allowed, value));
  if (!(value >= 0 && value <= max)) throw new RangeError(refusal(name, allowed, value));
}

/** Gives the function that stops it. `onFault` hears of a listener that throws or rejects. */
export function startWatch(
  reads: Reads,
  options: WatchOptions,
  listener: (event: WatchEvent) => unknown,
  onFault: () => void,
): () => void {
  checkOptions('options', options, ['window', 'above', 'below']);
  const { above, below = above } = options;
  const window = parseWindow(options.window);
  checkThreshold('above', above, Number.MAX_VALUE, 'a finite number, at least 0');
  checkThreshold('below', below, above, `a number from 0 to above (${above})`);
  checkFunction('listener', listener);

  let state: WatchEvent['state'] = 'below';
  const timer = setInterval(async () => {
    const count = reads.count(window);
    if (state === 'below' ? count <= above : count > below) return;
    state = state === 'below' ? 'above' : 'below';
    try {
      await listener({ state, count });
    } catch {
      onFault();
    }
  }, POLL_MS).unref();
  return () => clearInterval(timer);
}
