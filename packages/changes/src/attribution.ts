// One incident shows in several tracks: a failing tenant in its routes, and a failing route in its
// tenants. This keeps the finding that is nearest to the cause, and drops those that it explains.
import type { Work } from '@tallyring/core/internal';
import type { Cell } from './cells.ts';
import { type Finding, groupBy, holds, overlap, type Row, type Subject } from './change.ts';
import { JOINING_GAP } from './detector.ts';
import { type Dimension, type Group, groupKey, isNamed, ROUTE, subjectIn } from './subjects.ts';

/** The rest is healthy if its excess is at most this much of the others', and it had the requests to tell. */
const HEALTHY = 1 / 4;
const LEAST_DUE = 5;
/** Shares of a finding's excess. */
const TO_BE_A_SYMPTOM = 2 / 3;
const TO_BE_EXPLAINED = 1 / 2;
const TO_BE_RELATED = 0.8;
const TO_BE_NARROWED = 0.9;
/** With less, a value has only moved to routes that are always like that. */
const LEAST_OWN_EXCESS = 1 / 4;

export interface Candidate {
  readonly group: Group;
  readonly finding: Finding;
  readonly cells: readonly Cell[];
}

type Amount = Pick<Cell, 'excess' | 'base'>;

function sumOf(parts: readonly Amount[]): Amount {
  let [excess, base] = [0, 0];
  for (const part of parts) {
    excess += part.excess;
    base += part.base;
  }
  return { excess, base };
}

const intensity = ({ excess, base }: Amount) => excess / Math.max(base, 1);

function isRestHealthy(part: Amount, whole: Amount): boolean {
  const rest = { excess: whole.excess - part.excess, base: whole.base - part.base };
  const due = rest.base * intensity(part);
  return due >= LEAST_DUE && rest.excess <= HEALTHY * due;
}

function splitBy(dimension: Dimension, cells: readonly Cell[]) {
  const parts = groupBy(cells, ({ name }) => groupKey(dimension, name));
  return Array.from(parts, ([key, some]) => ({ key, name: some[0]!.name, ...sumOf(some) }));
}

const amountIn = (subject: Subject, cells: readonly Cell[]) =>
  sumOf(cells.filter(({ name }) => holds(subject, name)));

/** Whether its excess lies in a few values of another dimension, which have findings of their own. */
function isSymptom(
  { group, finding, cells }: Candidate,
  dimensions: readonly Dimension[],
  byGroup: ReadonlyMap<string, Candidate[]>,
): boolean {
  const whole = sumOf(cells);
  const isFound = (key: string) => byGroup.get(key)?.some((each) => overlap(each.finding, finding));
  return dimensions.some((dimension) => {
    if (dimension === group.dimension) return false;
    const parts = splitBy(dimension, cells);
    const worst = sumOf(
      parts.filter((part) => intensity(part) > intensity(whole) && isFound(part.key)),
    );
    return worst.excess >= TO_BE_A_SYMPTOM * whole.excess && isRestHealthy(worst, whole);
  });
}

/** Its subject, and each other dimension's value that has nearly all of its excess. */
function narrowed({ group, cells }: Candidate, dimensions: readonly Dimension[]): Subject {
  const whole = sumOf(cells);
  let { subject } = group;
  for (const dimension of whole.excess > 0 ? dimensions : []) {
    if (dimension === group.dimension) continue;
    const parts = splitBy(dimension, cells);
    const part = parts.reduce((most, each) => (each.excess > most.excess ? each : most));
    const isAll = dimension === ROUTE && part.base === whole.base;
    if (part.excess < TO_BE_NARROWED * whole.excess || !isNamed(dimension, part.name)) continue;
    if (!isAll && !isRestHealthy(part, whole)) continue;
    const { labels, ...route } = subjectIn(dimension, part.name);
    subject = { ...subject, ...(labels ? { labels: { ...subject.labels, ...labels } } : route) };
  }
  return subject;
}

/** Whether a value's trouble on a route is no worse than that of the route's other values. */
function isShared(subject: Subject, ofRoute: readonly Cell[]): boolean {
  const [part, whole] = [amountIn(subject, ofRoute), sumOf(ofRoute)];
  return (whole.base - part.base) * intensity(part) >= LEAST_DUE && !isRestHealthy(part, whole);
}

/** What a finder can read for a subject that has no group. */
export interface Inspector {
  /** The finding's cells in a route, for all values. */
  cellsIn(route: Subject, finding: Finding): Work<readonly Cell[]>;
  /** The same finding in the subject's own track, if that has a past to show it. */
  findingIn(subject: Subject, finding: Finding): Work<Finding | undefined>;
}

/** The candidate under the subject that fits it best, with that subject's figures. */
function* rowOf(
  candidate: Candidate,
  dimensions: readonly Dimension[],
  inspector: Inspector,
): Work<Row> {
  const { group, finding, cells } = candidate;
  let subject = narrowed(candidate, dimensions);
  if (subject === group.subject) return { ...finding, subject, related: [] };
  if (group.dimension !== ROUTE && subject.route !== null) {
    const route = { method: subject.method, route: subject.route };
    if (isShared(subject, yield* inspector.cellsIn(route, finding))) subject = route;
  }
  const isShare = finding.kind === 'failing' || finding.kind === 'rejected';
  const worst = Math.max(finding.worst, isShare ? intensity(amountIn(subject, cells)) : 0);
  const own = (yield* inspector.findingIn(subject, finding)) ?? { ...finding, worst };
  return { ...own, subject, related: [] };
}

/** A change that has ended explains none that is still being seen. */
const spans = (cause: Finding, effect: Finding) =>
  overlap(cause, effect, JOINING_GAP) &&
  (cause.end === null || effect.end !== null || effect.until <= cause.end + JOINING_GAP);

/** Takes the findings of one kind. */
export function* attribute(
  all: readonly Candidate[],
  dimensions: readonly Dimension[],
  inspector: Inspector,
): Work<Row[]> {
  const byGroup = groupBy(all, ({ group }) => group.key);
  const ranked: (Candidate & { rank: number; excess: number })[] = [];
  for (const candidate of all) {
    const { excess } = sumOf(candidate.cells);
    const isRoute = candidate.group.dimension === ROUTE;
    if (!isRoute && excess < LEAST_OWN_EXCESS * candidate.finding.size) continue;
    const rank = isSymptom(candidate, dimensions, byGroup) ? 2 : isRoute ? 0 : 1;
    yield void ranked.push({ ...candidate, rank, excess });
  }
  ranked.sort((a, b) => a.rank - b.rank || b.excess - a.excess);

  let kept: (Candidate & { row: Row; excess: number })[] = [];
  for (const candidate of ranked) {
    const { group, finding, cells, excess } = candidate;
    let [explained, rest] = [0, cells];
    for (const cause of kept) {
      const { subject } = cause.row;
      const isWidened = cause.group.dimension !== ROUTE && !subject.labels;
      if (cause.group.dimension === group.dimension && !isWidened) continue;
      if (!spans(cause.finding, finding)) continue;
      // A brief change in a route does not explain a long one in its tenant.
      explained += Math.min(
        amountIn(subject, rest).excess,
        isWidened ? Infinity : 1.5 * cause.excess,
      );
      rest = rest.filter(({ name }) => !holds(subject, name));
      yield;
    }
    if (excess > 0 && explained >= TO_BE_EXPLAINED * excess) continue;
    const own = yield* rowOf(candidate, dimensions, inspector);
    const { subject } = own;
    const isPart = (each: (typeof kept)[number]) =>
      each.group.dimension === ROUTE &&
      group.dimension !== ROUTE &&
      spans(finding, each.finding) &&
      amountIn(subject, each.cells).excess >= TO_BE_RELATED * each.excess;
    const related = kept.filter(isPart);
    const row = { ...own, related: related.map((each) => each.row) };
    kept = [...kept.filter((each) => !related.includes(each)), { ...candidate, row }];
    yield;
  }
  return kept.map(({ row }) => row);
}
