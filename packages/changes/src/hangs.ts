// A hang shows in three ways: as requests that wait, as a silence, and then as slow requests when
// clients give up or the wait ends. This makes one row of them, which begins with the first.
import type { PendingRow } from '@tallyring/core';
import { forEachInSteps, MINUTE, periodStart, SECOND, type Work } from '@tallyring/core/internal';
import { keyOf, overlap, type Row } from './change.ts';
import { type Detector, JOINING_GAP } from './detector.ts';

const LEAST_WAIT = 5 * SECOND;
/** Long polls seldom wait for over a minute. */
const LEAST_WAIT_WITHOUT_PAST = 65 * SECOND;
const LEAST_PAST = 10 * SECOND;
/** Fewer requests than this must have waited for longer. */
const SEVERAL = 3;
const LEAST_WAIT_OF_FEW = 30 * SECOND;

/** The hang that a route's waiting requests show, if they have waited for long by its own past. */
export function waitingRow(
  { method, route, count, oldestMs }: PendingRow,
  detector: Detector | undefined,
  time: number,
): Row | undefined {
  const start = periodStart(time - oldestMs, SECOND);
  const longest = detector?.baseline.longest();
  const hasPast = longest !== undefined && detector!.firstSeen <= start - LEAST_PAST;
  const least = Math.max(
    2 * (longest ?? 0),
    hasPast ? LEAST_WAIT : LEAST_WAIT_WITHOUT_PAST,
    count < SEVERAL ? LEAST_WAIT_OF_FEW : 0,
  );
  if (oldestMs < least) return undefined;
  const baseline = detector?.usual('slow')?.figure ?? null;
  const figures = { baseline, worst: oldestMs, size: count, givenUp: 0 };
  const subject = { method, route };
  return { kind: 'hung', start, end: null, until: time, ...figures, subject, related: [] };
}

const isAbandoned = ({ kind, givenUp, size, worst }: Row) =>
  kind === 'slow' && 2 * givenUp >= size && worst >= LEAST_WAIT;

const isStillSilent = ({ kind, end }: Row) => kind === 'silent' && end === null;

/** Whether the slow requests are those that were missing from the silence. */
const endsSilence = (slow: Row, silence: Row) =>
  slow.kind === 'slow' &&
  silence.kind === 'silent' &&
  slow.worst >= LEAST_WAIT &&
  slow.start >= silence.start &&
  slow.start <= silence.until + JOINING_GAP &&
  2 * slow.worst >= silence.size / ((silence.baseline ?? 0) / SECOND);

/** The hang, with the rows of its subject that are part of it. */
function joined(hang: Row, parts: readonly Row[]): Row {
  const waits = [hang, ...parts.filter(({ kind }) => kind === 'slow' || kind === 'hung')];
  const until = Math.max(...waits.map((each) => each.until));
  return {
    ...hang,
    // In a silence that lasts, the oldest request that waits is the first.
    start: Math.min(
      hang.start,
      ...parts.filter((each) => !isStillSilent(each)).map(({ start }) => start),
    ),
    end: waits.some(({ end }) => end === null) ? null : until,
    until,
    worst: Math.max(...waits.map(({ worst }) => worst)),
    size: waits.reduce((sum, { size }) => sum + size, 0),
    related: [hang, ...parts].flatMap(({ related }) => related),
  };
}

function ofSubject(all: readonly Row[]): Row[] {
  let rows = [...all];
  for (const slow of all) {
    const silence = rows.find((each) => endsSilence(slow, each));
    if (!silence && !isAbandoned(slow)) continue;
    // If they go on completing, the subject has only become very slow.
    const isBrief = slow.end !== null && slow.end - slow.start <= slow.worst + 6 * JOINING_GAP;
    const kind = isAbandoned(slow) || isBrief ? 'hung' : 'slow';
    // Neither is later than the true start.
    const arrival = periodStart(slow.start - slow.worst + SECOND / 2, SECOND);
    const start = Math.max(silence?.start ?? arrival, arrival);
    rows = [...rows.filter((each) => each !== slow && each !== silence), { ...slow, kind, start }];
  }
  const slow = rows.find(({ kind, end }) => kind === 'slow' && end === null);
  // Requests that wait no longer than others take to complete are only slow.
  const isOnlySlow = ({ kind, end, givenUp, worst }: Row) =>
    kind === 'hung' && end === null && givenUp === 0 && 2 * (slow?.worst ?? 0) >= worst;
  rows = rows.filter((each) => !isOnlySlow(each));
  for (const hang of rows.filter(({ kind }) => kind === 'hung')) {
    if (!rows.includes(hang)) continue;
    const isPart = (each: Row) =>
      each !== hang &&
      each.kind !== 'failing' &&
      each.kind !== 'rejected' &&
      overlap(each, hang, each.kind === 'hung' ? JOINING_GAP : SECOND) &&
      (each.kind === 'hung' || each.kind === 'silent' || each.start >= hang.start) &&
      (hang.end === null || each.until <= hang.end + JOINING_GAP);
    const parts = rows.filter(isPart);
    rows = [...rows.filter((each) => each !== hang && !parts.includes(each)), joined(hang, parts)];
  }
  return rows;
}

const isStuck = (row: Row) => row.kind === 'silent' || isAbandoned(row);
const isDuring = (row: Row, waiting: Row) => row.end === null || row.until >= waiting.start;

/** Waiting requests are known by route alone. If a label's value stopped just then, they are its own. */
const mayOwn = (row: Row, waiting: Row) =>
  isDuring(row, waiting) &&
  row.start <= waiting.start + waiting.worst / 2 &&
  (!isStillSilent(row) || row.start >= waiting.start - MINUTE - JOINING_GAP);

/** `routesOf` gives the keys of the routes that a row's subject calls. */
export function* withHangs(
  rows: readonly Row[],
  waiting: readonly Row[],
  routesOf: (row: Row) => Set<string>,
): Work<Row[]> {
  const subjects = new Map<string, Row[]>();
  function add(row: Row): void {
    const key = keyOf(row.subject);
    if (!subjects.get(key)?.push(row)) subjects.set(key, [row]);
  }
  yield* forEachInSteps(rows, add);
  const owners = rows.filter((row) => row.subject.labels && isStuck(row));
  yield* forEachInSteps(waiting, (hang) => {
    const key = keyOf(hang.subject);
    const isOwn = subjects.get(key)?.some((row) => isStuck(row) && isDuring(row, hang));
    const owner = isOwn
      ? undefined
      : owners.find((row) => mayOwn(row, hang) && routesOf(row).has(key));
    const subject = owner?.subject ?? hang.subject;
    add({ ...hang, subject, related: subject.route === null ? [hang] : [] });
  });
  const result: Row[] = [];
  yield* forEachInSteps(subjects.values(), (all) => result.push(...ofSubject(all)));
  return result;
}
