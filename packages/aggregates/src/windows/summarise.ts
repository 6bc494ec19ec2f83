import { type AggregateReading, type Figures, Summary } from '../summary.ts';
import type { Span } from './grid.ts';
import type { Panes } from './panes.ts';
import type { PaneSource } from './read.ts';
import type { Settings } from './settings.ts';
import { Totals } from './slide.ts';

/** What exporters are shown: the latest completed window, and the one that ends next. */
export function exportedSpan({ grid, clock }: Settings): Span {
  const last = grid.firstEndingAfter(clock());
  return { first: grid.shift(last, -1), last };
}

export function summariseWindows(
  { grid }: Settings,
  source: PaneSource,
  state: { span: Span; keptFrom: number; shared: boolean; refused: number },
  maxKeys: number,
): Promise<AggregateReading> {
  const { span, keptFrom, shared, refused } = state;
  const [previousEnd, end] = [grid.endOf(span.first), grid.endOf(span.last)];

  function totalsOf(panes: Panes | undefined, from: number, to: number): Totals {
    const totals = new Totals();
    if (from >= keptFrom) panes?.forEach(from, to, (chunk, at) => totals.include(chunk, at));
    return totals;
  }

  function figuresOf(key: string): Figures | undefined {
    const panes = source.get(key);
    const { count, sum, min, max } = totalsOf(panes, span.last, end);
    const previous = totalsOf(panes, span.first, previousEnd);
    if (count + previous.count === 0) return undefined;
    const figures: Figures = count > 0 ? { count, sum, min, max } : { count, sum };
    // An expired window need not have been empty.
    if (span.first >= keptFrom) {
      figures.previousCount = previous.count;
      figures.previousSum = previous.sum;
    }
    return figures;
  }

  const period = { start: span.last, end, ...grid.calendar };
  const summary = new Summary({ kind: 'collection', shared, period, refused }, maxKeys);
  return summary.addAll([...source.keys()], figuresOf);
}
