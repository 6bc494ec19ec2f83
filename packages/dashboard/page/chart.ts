import uPlot from 'uplot';
import { byId, setText } from './dom.ts';
import { formatCompact, formatTime, plural } from './format.ts';

const STEPS = 60;
/** Each step's distance from the one that is still filling. */
const AGES = Array.from({ length: STEPS }, (_, index) => index - STEPS + 1);
const WHOLE_TICKS = Array.from({ length: 16 }, (_, power) =>
  [1, 2, 5].map((digit) => digit * 10 ** power),
).flat();

const colour = (name: string) => () => getComputedStyle(document.body).getPropertyValue(name);

function plotOptions(unit: string, onCursor: () => void): Omit<uPlot.Options, 'width' | 'height'> {
  const axis: uPlot.Axis = {
    stroke: colour('--muted'),
    font: `11px ${getComputedStyle(document.body).fontFamily}`,
    ticks: { show: false },
  };
  const bars = (fill: string): uPlot.Series => ({
    paths: uPlot.paths.bars?.({ size: [0.72], radius: 0.2 }),
    fill: colour(fill),
    width: 0,
    points: { show: false },
  });
  return {
    padding: [10, 10, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    hooks: { setCursor: [onCursor] },
    scales: {
      x: { time: false, range: [-STEPS + 0.4, 0.6] },
      y: { range: (_plot, _min, max) => [0, Math.max(4, max * 1.08)] },
    },
    axes: [
      {
        ...axis,
        size: 26,
        grid: { show: false },
        splits: () => [-45, -30, -15, 0],
        values: (_plot, ages) => ages.map((age) => (age === 0 ? 'now' : `−${-age} ${unit}`)),
      },
      {
        ...axis,
        size: 46,
        space: 32,
        incrs: WHOLE_TICKS,
        grid: { stroke: colour('--line'), width: 1 },
        values: (_plot, counts) => counts.map(formatCompact),
      },
    ],
    series: [{}, bars('--accent'), bars('--accent-soft')],
  };
}

/** Draws 60 steps of `step` milliseconds as bars. Gives the function that shows new counts. */
export function createChart(id: 'seconds' | 'minutes', step: number, unit: string) {
  const element = byId(id);
  const readout = byId(`${id}-readout`);
  const caption = readout.textContent;
  let shown = { counts: [] as number[], time: 0 };

  function describe(index: number): string {
    const start = formatTime((Math.floor(shown.time / step) + index - STEPS + 1) * step);
    const count = plural(shown.counts[index] ?? 0, 'request');
    return `${id === 'minutes' ? start.slice(0, 5) : start} · ${count}${index === STEPS - 1 ? ' so far' : ''}`;
  }

  function showCursor(): void {
    const index = plot.cursor.idx ?? null;
    setText(readout, index === null ? caption : describe(index));
    element.ariaValueNow = String(index ?? STEPS - 1);
    element.ariaValueText = describe(index ?? STEPS - 1);
  }

  const size = () => ({ width: element.clientWidth, height: element.clientHeight });
  const plot = new uPlot({ ...size(), ...plotOptions(unit, showCursor) }, [AGES, [], []], element);
  new ResizeObserver(() => plot.setSize(size())).observe(element);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => plot.redraw());

  // To a keyboard or a screen reader, the chart is a slider over its bars.
  Object.assign(element, {
    role: 'slider',
    tabIndex: 0,
    ariaLabel: `Requests in the ${caption}`,
    ariaValueMin: '0',
    ariaValueMax: String(STEPS - 1),
  });
  element.addEventListener('keydown', (event) => {
    const index = plot.cursor.idx ?? STEPS - 1;
    const moves = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: STEPS - 1 };
    const age = AGES[moves[event.key as keyof typeof moves]];
    if (age === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    plot.setCursor({ left: plot.valToPos(age, 'x'), top: 0 });
  });
  element.addEventListener('blur', () => plot.setCursor({ left: -10, top: -10 }));

  return (counts: number[], time: number): void => {
    shown = { counts, time };
    // The step that is still filling is drawn paler, so that it does not read as a drop.
    const complete = counts.map((count, index) => (index < STEPS - 1 && count > 0 ? count : null));
    const filling = counts.map((count, index) => (index === STEPS - 1 ? count : null));
    plot.setData([AGES, complete, filling]);
    showCursor();
  };
}
