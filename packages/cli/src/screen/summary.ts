import { formatCalm } from '@tallyring/changes/internal/words';
import {
  formatDecimal,
  formatFigure,
  formatMoment,
  formatShare,
  formatTime,
  plural,
  printable,
} from '@tallyring/core/internal/format';
import type { Report } from '@tallyring/dashboard/internal';
import { latency } from './tables.ts';
import { type Line, type Style, shorten, styled, wrap } from './text.ts';

function sentence(text: string, style: Style, columns: number): Line[] {
  const words = text.trim().split(/\s+/);
  return wrap(
    words.map((word) => styled(style, word)),
    ' ',
    columns,
  );
}

export interface Circumstances {
  columns: number;
  /** Why the latest read gave no report. */
  failure?: string | undefined;
  restartedAt?: number | undefined;
}

/** What stands in place of an empty list of changes. */
export function drawCalm(report: Report, { columns, failure }: Circumstances): Line[] {
  const { time, startTime, timeline, stepMs, health } = report;
  const isUnknown = failure !== undefined || health.outdated;
  const text = isUnknown ? 'Not known.' : formatCalm(time - startTime, timeline.length * stepMs);
  return wrap([styled('bold', 'WHAT CHANGED '), ...text.split(' ')], ' ', columns);
}

/** Says why the figures may be wrong. */
export function drawNotices(
  report: Report,
  { columns, failure, restartedAt }: Circumstances,
): Line[] {
  const { outdated, reason, overflowed, dropped, members } = report.health;
  const notices: [unknown, string, Style][] = [
    [failure, `NOT LIVE: ${failure}. These figures are from ${formatTime(report.time)}.`, 'red'],
    [
      restartedAt,
      `RESTARTED at ${formatTime(restartedAt ?? 0)}: the figures from before are gone.`,
      'yellow',
    ],
    [outdated, `OUTDATED: ${reason}. The figures may be too low or frozen.`, 'red'],
    [
      report.stats.partial,
      `PARTIAL: some of these requests may be counted under (other)${members ? ', or lost' : ''}.`,
      'yellow',
    ],
    [overflowed, `Past a limit, ${plural(overflowed, 'request')} went to (other).`, 'yellow'],
    [dropped, `Dropped since the start: ${plural(dropped, 'bad value')}.`, 'yellow'],
  ];
  return notices.flatMap(([shown, text, style]) => (shown ? sentence(text, style, columns) : []));
}

export function drawTitle(
  { window, time, filter }: Report,
  label: string,
  columns: number,
): Line[] {
  const when = `  last ${window}  ${formatTime(time)}`;
  const title = [styled('bold', shorten(printable(label), columns - when.length)), when];
  const { labels = {}, ...others } = filter;
  const terms = [...Object.entries(others), ...Object.entries(labels)].map((term) =>
    term.join('='),
  );
  return [title, ...(terms.length > 0 ? wrap(['Only', ...terms], ' ', columns) : [])];
}

export function drawTotals(report: Report, columns: number): Line[] {
  const { stats, spanMs, inFlight, loop, health, startTime, time } = report;
  const parts = [
    plural(stats.count, 'request'),
    `${formatDecimal((stats.count * 1000) / spanMs)}/s`,
    styled(stats.errors > 0 ? 'red' : undefined, `5xx ${formatShare(stats.errors, stats.count)}`),
    `p50 ${latency(stats.latency.p50)}`,
    `p99 ${latency(stats.latency.p99)}`,
    `${formatFigure(inFlight)} in flight`,
    ...(loop.utilization === null ? [] : [`loop ${formatShare(loop.utilization, 1)}`]),
    ...(health.shed > 0 ? [styled('yellow', `${formatFigure(health.shed)} shed`)] : []),
    styled('dim', `counting since ${formatMoment(startTime, time)}`),
  ];
  return wrap(parts, '   ', columns);
}
