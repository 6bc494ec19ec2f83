import { formatSpan, formatTime, printable } from '@tallyring/core/internal/format';
import type { Report } from '../src/report-types.ts';
import { restartWatcher } from '../src/restart.ts';
import { LABEL_PREFIX } from '../src/view-parameters.ts';
import { byId, isSelected, setNote, setText } from './dom.ts';
import type { Failure } from './poll.ts';
import { linkToView, viewFilter } from './view.ts';

/** Figures that are costly to build are shared for longer. From this age on, the page says so. */
const NOTABLE_AGE = 3000;

const TITLE = `${location.host} · tallyring`;

/** Set even while selected: these are what say that the rest is out of date. */
function showState(state: string, status: string, alert = ''): void {
  document.body.dataset.state = state;
  for (const [id, text] of Object.entries({ status, 'alert-text': alert })) {
    if (byId(id).textContent !== printable(text)) byId(id).textContent = printable(text);
  }
  byId('alert').hidden = alert === '';
  byId('reset').hidden = true;
}

const restartIn = restartWatcher();

export function showLive(report: Report, age: number): void {
  const { time, health } = report;
  const restart = restartIn(report);
  const lost = 'Counting began again then, so the figures from before are gone.';
  setNote(
    byId('restart'),
    restart === undefined ? '' : `The server restarted at ${formatTime(restart)}. ${lost}`,
  );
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
  // Neither advice nor an all-clear holds for figures that are not live.
  byId('welcome').hidden = byId('changes-note').hidden = true;
  if (!badView) return;
  const labels = Object.keys(viewFilter().labels ?? {}).map((name) => LABEL_PREFIX + name);
  const names = ['window', 'method', 'route', 'status', 'search', ...labels];
  linkToView(byId('reset'), Object.fromEntries(names.map((name) => [name, null])));
  byId('reset').hidden = false;
}
