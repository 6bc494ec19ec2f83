import type { MemberHealth } from '@tallyring/core';
import {
  formatCount,
  formatLatency,
  formatMoment,
  formatSpan,
  plural,
} from '@tallyring/core/internal/format';
import type { Report } from '../src/report-types.ts';
import { append, byId, setNote, setText } from './dom.ts';
import { type Column, countColumn, createTable, faultColumn, figureColumn } from './table.ts';

const memberColumn: Column<MemberHealth> = {
  heading: 'Member',
  name: ({ id }) => id,
  build(cell) {
    const name = append(cell, 'div', 'name');
    const detail = append(cell, 'small', 'detail warn');
    return ({ id, host, pid, stale, stalenessMs }) => {
      setText(name, `${host} pid ${pid}`);
      name.title = id;
      setNote(detail, stale ? `stale for ${formatSpan(stalenessMs)}` : '');
    };
  },
};

const table = createTable<MemberHealth>(
  byId('members'),
  [
    memberColumn,
    countColumn('Req/min', ({ minute }) => minute.count),
    faultColumn('5xx', 'bad', ({ minute }) => [minute.errors, minute.count]),
    figureColumn('p99', ({ minute }: MemberHealth) => minute.p99, formatLatency),
  ],
  (member) => member.id,
);

/** Latencies count by their doubling, so that members who are alike do not keep changing places. */
const slowness = ({ minute }: MemberHealth) => Math.round(Math.log2(1 + (minute.p99 ?? 0)));
const errorPercent = ({ minute }: MemberHealth) =>
  Math.round((100 * minute.errors) / minute.count || 0);

function showMembers(members: MemberHealth[]): void {
  const stale = members.filter((member) => member.stale).length;
  const summary = `${plural(members.length, 'member')}${stale > 0 ? `, ${formatCount(stale)} stale` : ''}`;
  setText(byId('members-summary'), `${summary}, last minute`);
  table.show(
    members.toSorted(
      (a, b) =>
        Number(b.stale) - Number(a.stale) ||
        errorPercent(b) - errorPercent(a) ||
        slowness(b) - slowness(a) ||
        a.id.localeCompare(b.id, 'en', { numeric: true }),
    ),
  );
}

function showFact(id: string, text: string, needsAttention = false): void {
  setText(byId(id), text);
  byId(id).classList.toggle('warn', needsAttention);
}

export function showHealth({ health, startTime, time }: Report): void {
  const { threads, series, maxSeries, overflowed, evicted, dropped, shed, members } = health;
  byId('members').hidden = !members;
  if (members) showMembers(members);
  showFact('since', `${formatMoment(startTime, time)}, ${formatSpan(time - startTime)} ago`);
  showFact('shed', formatCount(shed), shed > 0);
  showFact('threads', formatCount(threads));
  showFact('series', `${formatCount(series)} of ${formatCount(maxSeries)}`, series >= maxSeries);
  showFact('overflowed', formatCount(overflowed), overflowed > 0);
  showFact('evicted', formatCount(evicted));
  showFact('dropped', formatCount(dropped), dropped > 0);
}
