// Changes in words, for the page, the terminal and alerts alike. The page bundles it, so it needs no Node.
import {
  formatDecimal,
  formatLatency,
  formatShare,
  formatSpan,
  formatTime,
  plural,
  printable,
} from '@tallyring/core/internal/format';
import { type Change, type ChangeKind, keyOf, type Subject } from '../change.ts';

const [MINUTE, HOUR] = [60_000, 3_600_000];

const share = (value: number) => formatShare(value, 1);
const rate = (value: number) => `${formatDecimal(value)}/s`;

const WORDS: Record<ChangeKind, { is: string; figure: string; format(value: number): string }> = {
  overloaded: { is: 'overloaded', figure: 'delay ', format: formatLatency },
  hung: { is: 'hung', figure: 'wait ', format: formatLatency },
  failing: { is: 'failing', figure: '5xx ', format: share },
  rejected: { is: 'being rejected', figure: '4xx ', format: share },
  slow: { is: 'slow', figure: 'p99 ', format: formatLatency },
  silent: { is: 'silent', figure: '', format: rate },
  surge: { is: 'surging', figure: '', format: rate },
};

/** A change's figure before and at its worst, such as `'p99 9.0 ms → 2.0 s'`. */
export function formatChangeFigures({ kind, baseline, worst }: Change): string {
  const { figure, format } = WORDS[kind];
  return `${figure}${baseline === null ? '' : `${format(baseline)} → `}${format(worst)}`;
}

/** Seconds are known only for the last minute, and minutes for the last hour. */
function moment(time: number, now: number, format: (time: number) => string): string {
  const text = format(time).slice(0, now - time < MINUTE ? 8 : 5);
  return now - time > HOUR - MINUTE && time % HOUR === 0 ? `about ${text}` : text;
}

/** Such as `'since 12:00:31'` or `'11:52 to 11:54'`. */
export function formatChangeTimes(
  { start, end }: Pick<Change, 'start' | 'end'>,
  now: number,
  format = formatTime,
): string {
  const from = moment(start, now, format);
  return end === null ? `since ${from}` : `${from} to ${moment(end, now, format)}`;
}

/** Such as `'tenant acme'`. */
export const formatLabels = ({ labels = {} }: Subject): string =>
  Array.from(Object.entries(labels), ([name, value]) => `${name} ${value}`).join(', ');

function nameOf(subject: Subject): string {
  const route = subject.route === null ? '' : `${subject.method} ${subject.route}`;
  return [route, formatLabels(subject)].filter(Boolean).join(' for ');
}

/** Such as `'12 routes'`. */
export function countRelated({ kind, route, related = [], relatedCount = 0 }: Change): string {
  const [label = ''] = Object.keys(related[0]?.labels ?? {});
  const isOfRoutes = route === null && related.every((each) => each.route !== null);
  if (kind !== 'overloaded' && isOfRoutes) return plural(relatedCount, 'route');
  const isOfLabel = kind !== 'overloaded' && related.every(({ labels }) => labels?.[label]);
  return isOfLabel
    ? `${plural(relatedCount, 'value')} of ${label}`
    : plural(relatedCount, 'related change');
}

/** Such as `'GET /orders'`, `'tenant acme'` or `'12 routes'`. It may hold any character. */
export function formatSubject(change: Change): string {
  return nameOf(change) || (change.kind === 'overloaded' ? 'Event loop' : countRelated(change));
}

export type Incident = [Change, ...Change[]];

/** The changes by incident: a subject that is failing and slow at one time is one. */
export function incidentsOf(changes: readonly Change[]): Incident[] {
  const isBeside = (a: Change, b: Change) =>
    a.kind !== b.kind &&
    nameOf(a) !== '' &&
    keyOf(a) === keyOf(b) &&
    (a.end === null) === (b.end === null) &&
    a.start < (b.end ?? Infinity) &&
    b.start < (a.end ?? Infinity);
  const incidents: Incident[] = [];
  for (const change of changes) {
    const known = incidents.find((all) => all.every((each) => isBeside(each, change)));
    if (!known?.push(change)) incidents.push([change]);
  }
  return incidents;
}

/** What to say in place of a list. It claims no more time than has been counted. */
export function formatCalm(countedMs: number, windowMs: number): string {
  const searched = Math.max(HOUR, windowMs);
  if (countedMs >= searched - MINUTE) {
    return `Nothing has changed in the last ${searched > HOUR ? formatSpan(searched) : 'hour'}.`;
  }
  const found = `No change found in the ${formatSpan(countedMs)} since counting began.`;
  return countedMs < 10 * MINUTE ? `${found} That is little history to compare with.` : found;
}

const utc = (time: number) => new Date(time).toISOString().slice(11, 19);

/** An alert's text. */
export function sentenceOf(state: 'began' | 'ended', change: Change, now: number): string {
  const { kind, start, end, relatedCount } = change;
  const name = nameOf(change);
  const isOverload = kind === 'overloaded';
  const isOne = isOverload || name !== '';
  const subject = `${isOverload ? 'The server' : formatSubject(change)} ${isOne ? 'is' : 'are'}`;
  const what = WORDS[kind].is + (isOverload && name ? ` by ${name}` : '');
  const figures = formatChangeFigures(change);
  if (state === 'ended') {
    const when = `${moment(end!, now, utc)} UTC, after ${formatSpan(end! - start)}`;
    return printable(`${subject} no longer ${what}: it ended at ${when} (${figures}).`);
  }
  const since = formatChangeTimes({ start, end: null }, now, utc);
  const parts = isOne && relatedCount ? `, with ${countRelated(change)}` : '';
  return printable(`${subject} ${what} ${since} UTC (${figures})${parts}.`);
}
