import type { Stats } from '@tallyring/core';
import {
  countStatuses,
  formatCompact,
  formatCount,
  formatLatency,
  formatShare,
  formatTime,
} from '@tallyring/core/internal/format';
import type { LoopStep, Report } from '../src/report-types.ts';
import { byId, setText } from './dom.ts';
import { bars, createPlot, line } from './plot.ts';
import { nameOfWindow } from './window-names.ts';

/** From the top of a bar down. Statuses outside these classes are drawn with 2xx. */
const CLASSES = [5, 4, 3, 2];
const LATENCIES = ['max', 'p99', 'p50'] as const;
const STEP_NAMES: Record<number, string> = { 1000: 'second', 60000: 'minute', 3600000: 'hour' };
const WHOLE_TICKS = Array.from({ length: 16 }, (_, power) =>
  [1, 2, 5].map((digit) => digit * 10 ** power),
).flat();

const LATE_MS = 100;

const charts = byId('charts');
let shown: Report | undefined;
let cursor: number | null = null;

const countClass = (stats: Stats, digit: number) =>
  countStatuses(stats, digit * 100, digit * 100 + 99);

function figuresOf(
  stats: Stats,
  { utilization, delay }: Omit<LoopStep, 'start'>,
): [name: string, text: string][] {
  return [
    ...CLASSES.toReversed().map((digit): [string, string] => [
      `${digit}xx`,
      formatCount(countClass(stats, digit)),
    ]),
    ['errors', formatShare(stats.errors, stats.count)],
    ...LATENCIES.toReversed().map((name): [string, string] => [
      name,
      formatLatency(stats.latency[name]),
    ]),
    ['busy', formatShare(utilization ?? 0, utilization === null ? 0 : 1)],
    ['delay', formatLatency(delay)],
  ];
}

/** The legends give the figures of the step under the cursor, or else of the whole window. */
function showReadout(index: number | null): void {
  cursor = index;
  if (!shown) return;
  const { timeline, stepMs, stats, window, loop } = shown;
  const step = index === null ? undefined : timeline[index];
  const time = step && formatTime(step.start).slice(0, stepMs > 1000 ? 5 : 8);
  const when = time ? `${time}${step === timeline.at(-1) ? ' so far' : ''}` : nameOfWindow(window);
  const figures = figuresOf(
    step ?? stats,
    loop.timeline[index ?? -1] ?? { ...loop, delay: loop.delay.max },
  );
  setText(byId('readout'), when);
  for (const [name, text] of figures) setText(byId(`readout-${name}`), text);
  charts.ariaValueMax = String(timeline.length - 1);
  charts.ariaValueNow = String(index ?? timeline.length - 1);
  charts.ariaValueText = `${when}: ${figures.map((figure) => figure.join(' ')).join(', ')}`;
}

const requests = createPlot(
  byId('request-chart'),
  {
    series: CLASSES.map((digit) => bars(`--${digit}xx`)),
    range: (_min, max) => [0, Math.max(4, (max ?? 0) * 1.05)],
    yAxis: { incrs: WHOLE_TICKS, values: (_plot, counts) => counts.map(formatCompact) },
  },
  showReadout,
);
const errors = createPlot(
  byId('error-chart'),
  {
    series: [bars('--5xx')],
    range: (_min, max) => [0, Math.min(100, Math.max(1, (max ?? 0) * 1.1))],
    yAxis: { values: (_plot, percents) => percents.map((percent) => `${percent}%`) },
  },
  showReadout,
);
// Drawn as powers of ten, so that a slow request does not flatten all the others.
const latency = createPlot(
  byId('latency-chart'),
  {
    series: [line('--muted', [3, 3]), line('--4xx'), line('--accent')],
    range: (min, max) => [Math.floor(min ?? 0), Math.floor(max ?? 1) + 1],
    yAxis: {
      space: 16,
      incrs: [1, 2, 3, 5],
      values: (_plot, powers) =>
        powers.map((power) =>
          power < 3 ? `${formatCompact(10 ** power)} ms` : `${formatCompact(10 ** (power - 3))} s`,
        ),
    },
    isLastWhole: true,
  },
  showReadout,
);
const eventLoop = createPlot(
  byId('loop-chart'),
  {
    series: [bars('--3xx'), bars('--5xx')],
    range: () => [0, 100],
    yAxis: {
      incrs: [50, 100],
      values: (_plot, percents) => percents.map((percent) => `${percent}%`),
    },
    hasTimeAxis: true,
  },
  showReadout,
);

function moveCursor(index: number | null): void {
  for (const plot of [requests, errors, latency, eventLoop]) plot.moveCursor(index);
}

// To a keyboard or a screen reader, the charts are one slider over their steps.
charts.addEventListener('keydown', (event) => {
  const last = (shown?.timeline.length ?? 0) - 1;
  const moves = {
    ArrowLeft: (cursor ?? last) - 1,
    ArrowRight: (cursor ?? last) + 1,
    Home: 0,
    End: last,
  };
  const index = moves[event.key as keyof typeof moves];
  if (index === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  moveCursor(Math.max(0, Math.min(last, index)));
});
charts.addEventListener('blur', () => moveCursor(null));

/** The bars overlap, the tallest first, so each is as tall as its class and those below it. */
function heightFrom(digit: number, step: Stats): number | null {
  return step.count - countStatuses(step, (digit + 1) * 100, 599) || null;
}

const powerOfTen = (value: number | null) =>
  value === null ? null : Math.log10(Math.max(0.1, value));

export function showCharts(report: Report): void {
  shown = report;
  const { timeline } = report;
  setText(byId('step-name'), STEP_NAMES[report.stepMs] ?? 'step');
  requests.show(
    report,
    CLASSES.map((digit) => timeline.map((step) => heightFrom(digit, step))),
  );
  errors.show(report, [timeline.map((step) => (100 * step.errors) / step.count || null)]);
  latency.show(
    report,
    LATENCIES.map((name) => timeline.map((step) => powerOfTen(step.latency[name]))),
  );
  // A step with a long delay has its bar in another colour.
  const busy = (isLate: boolean) =>
    report.loop.timeline.map(({ utilization, delay }) =>
      (delay ?? 0) >= LATE_MS === isLate ? 100 * (utilization ?? 0) || null : null,
    );
  eventLoop.show(report, [busy(false), busy(true)]);
  showReadout(cursor);
}
