import type { DashboardStats } from '../src/report.ts';
import { byId, isSelected, setText } from './dom.ts';
import { formatTime } from './format.ts';
import type { Failure } from './poll.ts';

const STALLED_AFTER = 15_000;

const TITLE = `${location.host} · tallyring`;

let latest: { time: number; progress: string; firstSeen: number } | undefined;

/** Set even while selected: these are what say that the rest is out of date. */
function showState(state: string, status: string, alert = ''): void {
  document.body.dataset.state = state;
  for (const [id, text] of Object.entries({ status, alert })) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
  byId('alert').hidden = alert === '';
}

export function showLive({ time, health }: DashboardStats): void {
  // With a long interval a fleet's time stands still between records, but its fresh members age.
  const progress = JSON.stringify([time, health.members?.filter((member) => !member.stale)]);
  if (latest?.progress !== progress) latest = { time, progress, firstSeen: performance.now() };
  document.title = TITLE;
  setText(byId('clock'), formatTime(time));
  if (health.members && performance.now() - latest.firstSeen > STALLED_AFTER) {
    const alert = `The fleet has had no new figures since ${formatTime(time)}. Check its store.`;
    showState('stalled', 'Stalled', alert);
  } else {
    showState('live', 'Live');
  }
  byId('held').hidden = !isSelected(byId('data'));
}

export function showFailure({ title, advice }: Failure): void {
  const age = latest ? ` The figures below are from ${formatTime(latest.time)}.` : '';
  showState('lost', 'Not live', `${title}. ${advice}${age}`);
  document.title = `${title} · ${TITLE}`;
}
