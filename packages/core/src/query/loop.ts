import { middleOfLifetimeBin } from '../histogram/bins.ts';
import { Histogram } from '../histogram/histogram.ts';
import { OTHER_METHOD, routeKey } from '../labels.ts';
import { TICK_MS } from '../loop/ticker.ts';
import type { Work } from '../pacing.ts';
import type { Loop } from '../results.ts';
import type { Reader } from './reader.ts';
import { spanOf } from './span.ts';
import { byText } from './stats.ts';

const UNATTRIBUTED = '(unattributed)';

class ThreadSum {
  elapsed = 0;
  busy = 0;
  max = 0;
  readonly delays = new Histogram();

  /** As if the thread had been idle for as much of `elapsed` as it did not run. */
  percentile(share: number, elapsed: number): number {
    const absent = Math.floor(Math.max(0, elapsed - this.elapsed) / TICK_MS);
    const ticks = this.delays.total();
    const rank = Math.ceil(share * (ticks + absent)) - absent;
    return rank > 0 ? Math.min(this.max, middleOfLifetimeBin(this.delays.binAtRank(rank))) : 0;
  }
}

export function* loopOf(reader: Reader, time: number, window: unknown): Work<Loop> {
  const { tier, from } = spanOf(time, window);
  const threads = new Map<string, ThreadSum>();
  const routes = new Map<string, Loop['routes'][number]>();
  let [sampled, attributed] = [0, 0];
  for (const period of reader.loopPeriods(tier, from, time)) {
    const sum = threads.get(period.thread) ?? new ThreadSum();
    threads.set(period.thread, sum);
    sum.elapsed += period.elapsed;
    sum.busy += period.busy;
    sum.max = Math.max(sum.max, period.max);
    const { delays } = period;
    for (let at = 0; at < delays.length; at += 2) sum.delays.add(delays[at]!, delays[at + 1]!);
    sampled += period.sampled;
    for (const [method, route, ms] of period.routes) {
      const row = routes.get(routeKey(method, route)) ?? { method, route, share: 0 };
      routes.set(routeKey(method, route), row);
      row.share += ms;
      attributed += ms;
    }
    yield;
  }

  const all = [...threads.values()];
  const worst = (figure: (sum: ThreadSum) => number) =>
    all.length === 0 ? null : all.reduce((most, sum) => Math.max(most, figure(sum)), 0);
  // So that a thread which ran for one busy moment does not speak for the whole window.
  const least = (worst(({ elapsed }) => elapsed) ?? 0) / 2;
  const rest = { method: OTHER_METHOD, route: UNATTRIBUTED, share: sampled - attributed };
  return {
    utilization: worst(({ busy, elapsed }) => Math.min(1, busy / Math.max(elapsed, least) || 0)),
    delay: {
      p50: worst((sum) => sum.percentile(0.5, least)),
      p99: worst((sum) => sum.percentile(0.99, least)),
      max: worst(({ max }) => max),
    },
    routes: [...routes.values(), rest]
      .filter(({ share }) => share > 0)
      .map((row) => ({ ...row, share: row.share / Math.max(sampled, attributed) }))
      .sort((a, b) => b.share - a.share || byText(a.route, b.route) || byText(a.method, b.method)),
  };
}
