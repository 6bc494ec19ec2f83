import {
  formatDecimal,
  formatFigure,
  formatShare,
  formatTime,
  plural,
  type Report,
} from '@tallyring/dashboard/internal';
import { latency } from './tables.ts';
import { type Line, printable, type Style, shorten, styled, wrap } from './text.ts';

function sentence(text: string, style: Style, columns: number): Line[] {
  const words = text.trim().split(/\s+/);
  return wrap(
    words.map((word) => styled(style, word)),
    ' ',
    columns,
  );
}

/** Says why the figures may be wrong. `failure` is why the latest read gave none. */
export function drawNotices(report: Report, failure: string | undefined, columns: number): Line[] {
  const { outdated, reason, overflowed, dropped, members } = report.health;
  const notices: [unknown, string, Style][] = [
    [failure, `NOT LIVE: ${failure}. These figures are from ${formatTime(report.time)}.`, 'red'],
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

export function drawTotals({ stats, spanMs, inFlight }: Report, columns: number): Line[] {
  const parts = [
    plural(stats.count, 'request'),
    `${formatDecimal((stats.count * 1000) / spanMs)}/s`,
    styled(stats.errors > 0 ? 'red' : undefined, `5xx ${formatShare(stats.errors, stats.count)}`),
    `p50 ${latency(stats.latency.p50)}`,
    `p99 ${latency(stats.latency.p99)}`,
    `${formatFigure(inFlight)} in flight`,
  ];
  return wrap(parts, '   ', columns);
}
