// The list as it is shown: one row for what many subjects share, the most serious first.
import { MINUTE, periodStart } from '@tallyring/core/internal';
import { type Change, groupBy, KINDS, keyOf, NO_ROUTE, type Row, type Subject } from './change.ts';
import { tierAt } from './steps.ts';
import type { Look } from './track.ts';

/** This many changes of one kind that begin within a minute are one incident. */
const MANY = 5;
const MOST_RELATED = 20;

/** Those that last come first; then they go by kind, and by how many requests they concern. */
export const bySeriousness = (a: Row, b: Row): number =>
  Number(a.end !== null) - Number(b.end !== null) ||
  KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
  b.size - a.size;

function folded(rows: Row[], subject: Subject): Row {
  const largest = rows.reduce((most, row) => (row.size > most.size ? row : most));
  const until = rows.reduce((latest, row) => Math.max(latest, row.until), 0);
  const sum = (figure: 'size' | 'givenUp') => rows.reduce((all, row) => all + row[figure], 0);
  return {
    ...largest,
    start: rows[0]!.start,
    end: rows.some(({ end }) => end === null) ? null : until,
    until,
    size: sum('size'),
    givenUp: sum('givenUp'),
    subject,
    related: rows,
  };
}

/** `common` gives what rows must share to be folded, or nothing for one that is not to be. */
function fold(all: readonly Row[], common: (subject: Subject) => Subject | undefined): Row[] {
  const mayFold = (row: Row) => row.kind !== 'overloaded' && common(row.subject) !== undefined;
  const result = all.filter((row) => !mayFold(row));
  const alike = groupBy(all.filter(mayFold), (row) => row.kind + keyOf(common(row.subject)!));
  for (const rows of alike.values()) {
    rows.sort((a, b) => a.start - b.start);
    for (let at = 0, end = 0; at < rows.length; ) {
      const first = rows[at]!;
      while (end < rows.length && rows[end]!.start <= first.start + MINUTE) end++;
      const isMany = end - at >= MANY;
      result.push(isMany ? folded(rows.slice(at, end), common(first.subject)!) : first);
      at = isMany ? end : at + 1;
    }
  }
  return result;
}

/** Many routes of the same labels become one row, and then many values of the same route. */
export function withManyFolded(rows: readonly Row[]): Row[] {
  const byLabels = fold(rows, (subject) =>
    subject.route === null ? undefined : { ...subject, ...NO_ROUTE },
  );
  return fold(byLabels, ({ labels, ...route }) => (labels ? route : undefined));
}

const leavesOf = (row: Row): Row[] =>
  row.related.flatMap((each) =>
    each.related.length > 0 && !each.subject.labels ? leavesOf(each) : [each],
  );

/** A start is given only as finely as any reader can still know it, so that it never seems to move. */
function coarsened(start: number, { reader, time }: Look): number {
  return Math.max(
    periodStart(start, tierAt(start - 1, time).period),
    periodStart(reader.startTime, 1000),
  );
}

/** By the wall clock. */
export function changeOf(row: Row, look: Look, isNested = false): Change {
  const { subject, kind, end, baseline, worst } = row;
  const offset = look.reader.wallOffset();
  const start = coarsened(row.start, look) + offset;
  const change = {
    ...subject,
    kind,
    start,
    end: end === null ? null : end + offset,
    baseline,
    worst,
  };
  const all = isNested ? [] : leavesOf(row).sort(bySeriousness);
  if (all.length === 0) return change;
  const related = all.slice(0, MOST_RELATED).map((each) => changeOf(each, look, true));
  return { ...change, related, relatedCount: all.length };
}
