// One of the stacked charts. They share a time axis, which only the last one draws.

import { formatTime } from '@tallyring/core/internal/format';
import uPlot from 'uplot';
import type { Report } from '../src/report-types.ts';

const SECOND = 1000;
const TIME_TICKS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200,
];

const colour = (name: string) => getComputedStyle(document.body).getPropertyValue(name);

export const bars = (fill: string): uPlot.Series => ({
  paths: uPlot.paths.bars?.({ size: [0.76, 90] }),
  fill: () => colour(fill),
  width: 0,
  points: { show: false },
});

/** With points, because a step between two empty ones has no line. */
export const line = (stroke: string, dash: number[] = []): uPlot.Series => ({
  stroke: () => colour(stroke),
  width: 1.5,
  dash,
  points: { show: true, size: 3, fill: () => colour(stroke) },
});

export interface PlotShape {
  series: uPlot.Series[];
  range(min: number | null, max: number | null): [number, number];
  yAxis: uPlot.Axis;
  hasTimeAxis?: boolean;
  /** Whether its last step shows a full figure, though it is still filling. */
  isLastWhole?: boolean;
}

export function createPlot(
  element: HTMLElement,
  shape: PlotShape,
  onCursor: (index: number | null) => void,
) {
  let shown: Report | undefined;
  const step = () => shown?.stepMs ?? SECOND;
  const from = () => shown?.timeline[0]?.start ?? 0;
  const to = () => (shown?.timeline.at(-1)?.start ?? 0) + step();

  function shade(plot: uPlot, start: number, end: number, fill: string, opacity: number): void {
    const [left = 0, right = 0] = [Math.max(start, from()), end].map((time) =>
      plot.valToPos(time, 'x', true),
    );
    plot.ctx.save();
    Object.assign(plot.ctx, { fillStyle: colour(fill), globalAlpha: opacity });
    plot.ctx.fillRect(left, plot.bbox.top, right - left, plot.bbox.height);
    plot.ctx.restore();
  }
  function shadeChanges(plot: uPlot): void {
    for (const { start, end } of shown?.changes ?? [])
      shade(plot, start, end ?? to(), '--bad-tint', 1);
  }
  /** So that the bar which is still filling does not read as a drop. */
  function paleLastStep(plot: uPlot): void {
    if (!shape.isLastWhole) shade(plot, to() - step(), to(), '--panel', 0.55);
  }

  const axis: uPlot.Axis = {
    stroke: () => colour('--muted'),
    font: `11px ${getComputedStyle(document.body).fontFamily}`,
    ticks: { show: false },
    grid: { stroke: () => colour('--line'), width: 1 },
  };
  const size = () => ({ width: element.clientWidth, height: element.clientHeight });
  const options: uPlot.Options = {
    ...size(),
    ms: 1,
    padding: [8, 24, shape.hasTimeAxis ? 0 : 8, 0],
    legend: { show: false },
    cursor: {
      y: false,
      drag: { x: false, y: false },
      points: { show: false },
      sync: { key: 'time' },
    },
    hooks: {
      setCursor: [({ cursor }) => onCursor(cursor.idx ?? null)],
      drawClear: [shadeChanges],
      draw: [paleLastStep],
    },
    scales: {
      x: { range: () => [from(), to()] },
      y: { range: (_plot, min, max) => shape.range(min, max) },
    },
    axes: [
      {
        ...axis,
        size: shape.hasTimeAxis ? 26 : 0,
        space: 76,
        incrs: () => TIME_TICKS.map((seconds) => seconds * SECOND).filter((tick) => tick >= step()),
        values: (_plot, times) =>
          times.map((time) =>
            shown && shape.hasTimeAxis ? formatTime(time).slice(0, step() > SECOND ? 5 : 8) : '',
          ),
      },
      { ...axis, size: 58, space: 24, ...shape.yAxis },
    ],
    series: [{}, ...shape.series],
  };
  const plot = new uPlot(options, [[], ...shape.series.map(() => [])], element);
  new ResizeObserver(() => plot.setSize(size())).observe(element);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => plot.redraw());

  return {
    show(report: Report, values: (number | null)[][]): void {
      shown = report;
      plot.setData([report.timeline.map(({ start }) => start + step() / 2), ...values]);
    },
    moveCursor(index: number | null): void {
      const left = index === null ? -10 : plot.valToPos(from() + (index + 0.5) * step(), 'x');
      plot.setCursor({ left, top: index === null ? -10 : 0 });
    },
  };
}
