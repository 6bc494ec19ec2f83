import type { TimelineStep } from '@tallyring/core';
import { formatDecimal, formatShare, formatSpan } from '@tallyring/core/internal/format';
import type { Report } from '@tallyring/dashboard/internal';
import { latency } from './tables.ts';
import { type Line, type Style, styled } from './text.ts';

const BARS = '▁▂▃▄▅▆▇█';
const LABEL_WIDTH = 8;
/** Room for such as ` ≤ 120,000`. */
const SCALE_WIDTH = 12;

/** Only zero is blank, so that one error among thousands of requests shows. */
const bar = (value: number, highest: number) =>
  value > 0 ? (BARS[Math.ceil((value / highest) * BARS.length) - 1] ?? ' ') : ' ';

/** Rate, errors, latency and the event loop on one time axis. A narrow screen shows the latest steps. */
export function drawCharts(
  { timeline, stepMs, spanMs, time, loop }: Report,
  columns: number,
): Line[] {
  const room = columns - LABEL_WIDTH - SCALE_WIDTH;
  if (room < 10 || timeline.length < 2) return [];
  const steps = timeline.slice(-room);
  const stretch = Math.floor(room / steps.length);

  function chart(
    label: string,
    measure: (step: TimelineStep) => number,
    format: (value: number) => string,
    style?: Style,
  ): Line {
    const values = steps.map(measure);
    const highest = Math.max(...values);
    const bars = values.map((value) => bar(value, highest).repeat(stretch)).join('');
    const scale = highest > 0 ? ` ≤ ${format(highest)}` : ' none';
    return [label.padEnd(LABEL_WIDTH), styled(style, bars), styled('dim', scale)];
  }

  // Counting may have begun within a step, and the last is still filling.
  function seconds({ start }: TimelineStep): number {
    const counted = Math.min(start + stepMs, time) - Math.max(start, time - spanMs);
    return Math.max(1, counted / 1000);
  }

  const busy = new Map(loop.timeline.map(({ start, utilization }) => [start, utilization]));
  const oldest = `${formatSpan(steps.length * stepMs)} ago`;
  const axis = oldest + 'now'.padStart(steps.length * stretch - oldest.length);
  return [
    chart('req/s', (step) => step.count / seconds(step), formatDecimal),
    chart(
      '5xx',
      ({ errors, count }) => errors / (count || 1),
      (part) => formatShare(part, 1),
      'red',
    ),
    chart('slowest', (step) => step.latency.max ?? 0, latency),
    chart(
      'loop',
      ({ start }) => busy.get(start) ?? 0,
      (part) => formatShare(part, 1),
    ),
    [' '.repeat(LABEL_WIDTH), styled('dim', axis)],
  ];
}
