import type { DashboardStats } from '../src/report.ts';
import { byId, setText } from './dom.ts';
import { formatCount, formatDecimal, formatFigure, formatShare, formatTime } from './format.ts';

function showFigure(id: string, figure: string, note?: string): void {
  setText(byId(id), figure);
  if (note !== undefined) setText(byId(`${id}-note`), note);
}

export function showFigures({ counts, peak, inFlight, stats }: DashboardStats): void {
  showFigure('second', formatFigure(counts.second));
  showFigure(
    'minute',
    formatFigure(counts.minute),
    `${formatDecimal(counts.minute / 60)}/s on average`,
  );
  showFigure('hour', formatFigure(counts.hour), `${formatFigure(counts.total)} in all`);
  showFigure(
    'peak',
    formatFigure(peak.count),
    peak.at === null ? 'per second' : `per second, ${formatTime(peak.at)}`,
  );
  showFigure('in-flight', formatFigure(inFlight));
  showFigure(
    'errors',
    formatShare(stats.errors, stats.count),
    stats.count === 0 ? 'no responses' : `${formatCount(stats.errors)} with a 5xx status`,
  );
  byId('errors').classList.toggle('bad', stats.errors > 0);
}
