import { formatSpan, formatTime } from '../src/format.ts';
import type { Report } from '../src/report-types.ts';
import { LABEL_PREFIX } from '../src/view-parameters.ts';
import { byId, isSelected, setText } from './dom.ts';
import type { Failure } from './poll.ts';
import { linkToView, viewFilter } from './view.ts';

/** Figures that are costly to build are shared for longer. From this age on, the page says so. */
const NOTABLE_AGE = 3000;

const TITLE = `${location.host} · tallyring`;

/** Set even while selected: these are what say that the rest is out of date. */
function showState(state: string, status: string, alert = ''): void {
  document.body.dataset.state = state;
  for (const [id, text] of Object.entries({ status, 'alert-text': alert })) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
  byId('alert').hidden = alert === '';
  byId('reset').hidden = true;
}

export function showLive({ time, health }: Report, age: number): void {
  setText(byId('clock'), formatTime(time));
  setText(byId('age'), age >= NOTABLE_AGE ? `(${formatSpan(age)} ago)` : '');
  if (health.outdated) {
    const reason = health.reason?.replace(/\.?$/, '.');
    showState('outdated', 'Outdated', `The fleet’s figures may be frozen or too low. ${reason}`);
  } else {
    showState('live', 'Live');
  }
  document.title = health.outdated ? `Outdated · ${TITLE}` : TITLE;
  byId('held').hidden = !isSelected(byId('data'));
}

export function showFailure({ title, advice, badView }: Failure, shown: Report | undefined): void {
  const age = shown ? ` The figures below are from ${formatTime(shown.time)}.` : '';
  showState('lost', 'Not live', `${title}. ${advice}${age}`);
  document.title = `${title} · ${TITLE}`;
  if (!badView) return;
  const labels = Object.keys(viewFilter().labels ?? {}).map((name) => LABEL_PREFIX + name);
  const names = ['window', 'method', 'route', ...labels];
  linkToView(byId('reset'), Object.fromEntries(names.map((name) => [name, null])));
  byId('reset').hidden = false;
}
