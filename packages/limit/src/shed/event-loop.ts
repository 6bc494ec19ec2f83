// This thread's real event loop, as the shedder sees it.
import { subscribe } from 'node:diagnostics_channel';
import { performance } from 'node:perf_hooks';
import timers from 'node:timers';
import type { tallyState } from '@tallyring/core/internal';
import type { EventLoop } from './shedder.ts';

// Taken now, so that a test's fake timers leave no request waiting for ever.
const { setImmediate, setTimeout } = timers;
const now: () => number = performance.now.bind(performance);

let accepted: number | undefined;

export function eventLoopOf({ monitor }: ReturnType<typeof tallyState>): EventLoop {
  if (accepted === undefined) {
    accepted = 0;
    subscribe('net.server.socket', () => (accepted as number)++);
  }
  const { nodeTiming } = performance;
  return {
    now,
    turn: () => nodeTiming.uvMetricsInfo?.loopCount,
    idleTime: () => nodeTiming.idleTime,
    delay: () => monitor()?.ticker.delayAt(now()) ?? 0,
    accepted: () => accepted as number,
    requestShare: () => monitor()?.requestShare ?? 0,
    sample: () => monitor()?.sampleNow(),
    later: (run, ms) => void (ms > 0 ? setTimeout(run, ms) : setImmediate(run)),
  };
}
