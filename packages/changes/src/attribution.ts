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

const excessIn = (subject: Subject, cells: readonly Cell[]) =>
  sumOf(cells.filter(({ name }) => holds(subject, name))).excess;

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

/** A change that has ended explains none that is still being seen. */
const spans = (cause: Finding, effect: Finding) =>
  overlap(cause, effect, JOINING_GAP) &&
  (cause.end === null || effect.end !== null || effect.until <= cause.end + JOINING_GAP);

/** Takes the findings of one kind. `refine` gives a finding again, for a narrower subject. */
export function* attribute(
  all: readonly Candidate[],
  dimensions: readonly Dimension[],
  refine: (candidate: Candidate, subject: Subject) => Work<Finding>,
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
      if (cause.group.dimension === group.dimension || !spans(cause.finding, finding)) continue;
      const { subject } = cause.row;
      // A brief change in a route does not explain a long one in its tenant.
      explained += Math.min(excessIn(subject, rest), 1.5 * cause.excess);
      rest = rest.filter(({ name }) => !holds(subject, name));
      yield;
    }
    if (excess > 0 && explained >= TO_BE_EXPLAINED * excess) continue;
    const subject = narrowed(candidate, dimensions);
    const own = subject === group.subject ? finding : yield* refine(candidate, subject);
    const isPart = (each: (typeof kept)[number]) =>
      each.group.dimension === ROUTE &&
      group.dimension !== ROUTE &&
      spans(finding, each.finding) &&
      excessIn(subject, each.cells) >= TO_BE_RELATED * each.excess;
    const related = kept.filter(isPart);
    const row = { ...own, subject, related: related.map((each) => each.row) };
    kept = [...kept.filter((each) => !related.includes(each)), { ...candidate, row }];
    yield;
  }
  return kept.map(({ row }) => row);
}
