import type { Health, MemberHealth } from '@tallyring/core';
import { append, byId, keyedRows, setText } from './dom.ts';
import { formatCount, formatSpan, plural } from './format.ts';

function buildRow(row: HTMLElement) {
  const id = append(row, 'td', 'name member');
  const age = append(row, 'td');
  return ({ id: name, stale, stalenessMs }: MemberHealth) => {
    const span =
      stalenessMs < 10_000 ? `${(stalenessMs / 1000).toFixed(1)} s` : formatSpan(stalenessMs);
    setText(id, name);
    setText(age, `${stale ? 'stale, ' : ''}${span} ago`);
    row.classList.toggle('warn', stale);
  };
}

const showRows = keyedRows<MemberHealth>(byId('member-rows'), (member) => member.id, buildRow);

function showMembers(members: MemberHealth[]): void {
  const stale = members.filter((member) => member.stale).length;
  const summary = plural(members.length, 'member');
  setText(byId('health-title'), 'Fleet');
  setText(byId('members-summary'), stale > 0 ? `${summary}, ${formatCount(stale)} stale` : summary);
  byId('members').hidden = members.length === 0;
  showRows(
    [...members].sort(
      (a, b) =>
        Number(b.stale) - Number(a.stale) || a.id.localeCompare(b.id, 'en', { numeric: true }),
    ),
  );
}

function showFact(id: string, text: string, needsAttention = false): void {
  setText(byId(id), text);
  byId(id).classList.toggle('warn', needsAttention);
}

export function showHealth(health: Health): void {
  const { threads, series, maxSeries, overflowed, dropped, members } = health;
  if (members) showMembers(members);
  showFact('threads', formatCount(threads));
  showFact('series', `${formatCount(series)} of ${formatCount(maxSeries)}`, series >= maxSeries);
  showFact('overflowed', formatCount(overflowed), overflowed > 0);
  showFact('dropped', formatCount(dropped), dropped > 0);
}
