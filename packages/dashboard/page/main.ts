import type { Report } from '../src/report-types.ts';
import { showAggregates } from './aggregates.ts';
import { showBreakdowns } from './breakdowns.ts';
import { showChanges } from './changes.ts';
import { showCharts } from './charts.ts';
import { showClients } from './clients.ts';
import { showControls } from './controls.ts';
import { byId, setText } from './dom.ts';
import { showFigures } from './figures.ts';
import { showHealth } from './health.ts';
import { showLimiters } from './limiters.ts';
import { showPending } from './pending.ts';
import { poll, statsUrl } from './poll.ts';
import { showRoutes } from './routes.ts';
import { showFailure, showLive } from './status.ts';
import { onViewChange } from './view.ts';

let shown: Report | undefined;

function show(report: Report): void {
  shown = report;
  byId('json').setAttribute('href', statsUrl());
  byId('welcome').hidden = report.counts.total > 0 || report.health.outdated === true;
  showControls(report);
  showChanges(report);
  showFigures(report);
  showCharts(report);
  showPending(report);
  showClients(report);
  showRoutes(report);
  showBreakdowns(report);
  showLimiters(report);
  showAggregates(report);
  showHealth(report);
}

setText(byId('host'), location.host);
byId('json').setAttribute('href', statsUrl());

// Every link holds the rest of the view, so each is written anew.
onViewChange(() => shown && show(shown));
poll(
  (report, age) => {
    showLive(report, age);
    show(report);
  },
  (failure) => showFailure(failure, shown),
);
