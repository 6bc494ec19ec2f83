import {
  formatCount,
  formatDecimal,
  formatFigure,
  formatLatency,
  formatShare,
  formatTime,
} from '@tallyring/core/internal/format';
import type { Report } from '../src/report-types.ts';
import { byId, setText } from './dom.ts';
import { nameOfWindow } from './window-names.ts';

function showFigure(id: string, figure: string, note?: string): void {
  setText(byId(id), figure);
  if (note !== undefined) setText(byId(`${id}-note`), note);
}

const average = (count: number, spanMs: number) =>
  `${formatDecimal((1000 * count) / spanMs)}/s on average`;

/** Arrivals cannot be filtered, so a filtered view has the stylesheet show other cards. */
export function showFigures(report: Report): void {
  const { counts, peak, inFlight, stats, window, stepMs, spanMs } = report;
  byId('partial').hidden = !stats.partial;
  byId('or-lost').hidden = !report.health.members;
  showFigure('second', formatFigure(counts.second));
  showFigure('minute', formatFigure(counts.minute), average(counts.minute, 60_000));
  showFigure('hour', formatFigure(counts.hour), `${formatFigure(counts.total)} in all`);
  setText(byId('peak-window'), nameOfWindow(stepMs > 60_000 ? '1h' : window));
  const at = peak.at === null ? '' : `, ${formatTime(peak.at)}`;
  showFigure('peak', formatFigure(peak.count), `per second${at}`);
  showFigure('in-flight', formatFigure(inFlight));

  showFigure('completed', formatFigure(stats.count), average(stats.count, spanMs));
  for (const name of ['p50', 'p90', 'p99', 'max'] as const) {
    showFigure(name, formatLatency(stats.latency[name]));
  }

  showFigure(
    'errors',
    formatShare(stats.errors, stats.count),
    stats.count === 0 ? 'no responses' : `${formatCount(stats.errors)} with a 5xx status`,
  );
  byId('errors').classList.toggle('bad', stats.errors > 0);
}
