// What the report makes of completions that went to `(other)`.
import type { Work } from '@tallyring/core/internal';
import {
  narrowed,
  Overflow,
  type Reader,
  type Selection,
  type Span,
} from '@tallyring/core/internal/query';
import type { Report } from './report-types.ts';

export function* markPartial(
  { stats, timeline, routes, labels }: Pick<Report, 'stats' | 'timeline' | 'routes' | 'labels'>,
  reader: Reader,
  time: number,
  span: Span,
  selection: Selection,
): Work<void> {
  const overflow = new Overflow(reader, time, span);
  stats.partial = yield* overflow.affects(selection);
  for (const step of stats.partial ? timeline : []) {
    step.partial = yield* overflow.affects(selection, step.start, step.start + span.tier.period);
  }
  for (const row of routes) {
    row.partial = yield* overflow.affects({ ...selection, method: row.method, route: row.route });
    yield;
  }
  for (const { name, values } of labels) {
    for (const row of values) {
      row.partial = yield* overflow.affects(narrowed(selection, name, row.value));
      yield;
    }
  }
}
