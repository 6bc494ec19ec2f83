// Which of the changes that are found now are news, given those that have been announced.
import { HOUR, MINUTE, SECOND } from '@tallyring/core/internal';
import { type Change, type ChangeKind, holds, keyOf, MOST_CHANGES } from './change.ts';

/** By then the cause has usually shown, so that its first symptom is not announced in its place. */
const LEAST_AGE = 5 * SECOND;
/** A change that comes back within this time is the same one. */
const LEAST_CALM = 10 * SECOND;
/** A change that is no longer found has ended, once that has held for this many looks. */
const MISSED_LOOKS = 3;

interface Open {
  /** As it was announced, and as it was last seen. */
  readonly began: Change;
  readonly latest: Change;
  readonly missedSince?: number;
  readonly missed?: number;
}

export interface Announced {
  readonly open: readonly Open[];
  /** Changes that ended before this time have been dealt with. */
  readonly seenUntil: number | null;
}

export const NOTHING_ANNOUNCED: Announced = { open: [], seenUntil: null };

interface News {
  state: 'began' | 'ended';
  change: Change;
}

const STUCK: readonly ChangeKind[] = ['hung', 'slow', 'silent'];

/** A hang is often first seen as a silence, and ends with slow requests. */
const isOfKind = (a: Change, b: Change) =>
  a.kind === b.kind ||
  ([a.kind, b.kind].includes('hung') && STUCK.includes(a.kind) && STUCK.includes(b.kind));

const isExactly = (a: Change, b: Change) =>
  a.kind === b.kind && (a.kind === 'overloaded' || keyOf(a) === keyOf(b));

const isWide = ({ route, labels }: Change) => route === null && labels === undefined;

/** Whether one is the other with its subject narrowed or widened, or one of its parts. */
function isAkin(a: Change, b: Change): boolean {
  const isNested = (x: Change, y: Change) =>
    isOfKind(x, y) && !isWide(x) && !isWide(y) && (holds(x, y) || holds(y, x));
  const hasPart = (whole: Change, part: Change) =>
    whole.related?.some((each) => isNested(each, part));
  return isNested(a, b) || hasPart(a, b) === true || hasPart(b, a) === true;
}

/** What has spread to many subjects, or turns out to be an overload or a hang, is news again. */
const isGraver = (change: Change, known: Change) =>
  (isWide(change) && !isWide(known)) ||
  (change.kind !== known.kind &&
    (change.kind === 'overloaded' || change.kind === 'hung') &&
    known.kind !== 'overloaded' &&
    known.kind !== 'hung');

const lastSeen = ({ end }: Change) => end ?? Infinity;

/** `time` and the changes are by the wall clock. An outdated fleet can show a change, but not its end. */
export function newsIn(
  changes: readonly Change[],
  before: Announced,
  time: number,
  isOutdated: boolean,
) {
  const news: News[] = [];
  const open: Open[] = [];
  const matched = new Set<Change>();
  // One that is missing from a full list may only have been pushed out.
  const isFull = changes[MOST_CHANGES - 1]?.end === null;
  for (const known of before.open) {
    const { began, latest } = known;
    const since = changes.filter((each) => lastSeen(each) > began.start);
    const akin = since.filter((each) => isExactly(each, latest) || isAkin(each, latest));
    for (const each of akin) if (!isGraver(each, latest)) matched.add(each);
    const last = akin.toSorted(
      (a, b) =>
        lastSeen(b) - lastSeen(a) || Number(isExactly(b, latest)) - Number(isExactly(a, latest)),
    )[0];
    const { missedSince = time, missed = 0 } = known;
    const end = last ? last.end : missed + 1 >= MISSED_LOOKS ? missedSince : null;
    if (isOutdated || (isFull && !last)) open.push(known);
    else if (end !== null && time - end >= LEAST_CALM) {
      const worst = last?.kind === began.kind ? Math.max(last.worst, began.worst) : began.worst;
      news.push({ state: 'ended', change: { ...began, end, worst } });
    } else if (!last)
      open.push({ began, latest, missedSince, missed: Math.min(MISSED_LOOKS, missed + 1) });
    else {
      const isSame = isExactly(last, latest) && last.relatedCount === latest.relatedCount;
      open.push({ began, latest: isSame || isGraver(last, latest) ? latest : last });
    }
  }

  for (const change of changes) {
    const { kind, start, end } = change;
    if (matched.has(change) || time - start < LEAST_AGE) continue;
    // One that came and went between two looks is told too, unless it was over before the watch began.
    if (end !== null && (start < (before.seenUntil ?? time) - LEAST_AGE || time - start > MINUTE))
      continue;
    // Members that do not report look silent. And after an hour, a route may just have left use.
    if (kind === 'silent' && (isOutdated || time - start > HOUR - 3 * MINUTE)) continue;
    news.push({ state: 'began', change });
    open.push({ began: change, latest: change });
  }
  const after: Announced = {
    open,
    seenUntil: news.length > 0 || before.seenUntil === null ? time : before.seenUntil,
  };
  return { news, announced: JSON.stringify(after) === JSON.stringify(before) ? before : after };
}
