import type { DashboardStats, ReportWindow } from '../src/report.ts';
import { createChart } from './chart.ts';
import { showClients } from './clients.ts';
import { byId, setText } from './dom.ts';
import { showFigures } from './figures.ts';
import { showHealth } from './health.ts';
import { poll, statsUrl } from './poll.ts';
import { createRouteTable } from './routes.ts';
import { showFailure, showLive } from './status.ts';
import { WINDOWS } from './windows.ts';

const showSeconds = createChart('seconds', 1000, 's');
const showMinutes = createChart('minutes', 60_000, 'min');
const showRoutes = createRouteTable();

function show(stats: DashboardStats): void {
  showLive(stats);
  byId('welcome').hidden = stats.counts.total > 0;
  for (const label of document.querySelectorAll('[data-window]')) {
    setText(label, WINDOWS[stats.window].name);
  }
  showFigures(stats);
  showSeconds(stats.history.seconds, stats.time);
  showMinutes(stats.history.minutes, stats.time);
  showRoutes(stats);
  showClients(stats.top);
  showHealth(stats.health);
}

const linkToData = (window: ReportWindow) => byId('json').setAttribute('href', statsUrl(window));
setText(byId('host'), location.host);
linkToData('1m');

const setWindow = poll(show, showFailure);
const buttons = byId('windows').querySelectorAll('button');
for (const button of buttons) {
  button.addEventListener('click', () => {
    const window = button.value as ReportWindow;
    for (const other of buttons) other.ariaPressed = String(other === button);
    getSelection()?.removeAllRanges();
    linkToData(window);
    setWindow(window);
  });
}
