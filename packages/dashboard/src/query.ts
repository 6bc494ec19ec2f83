import { checkOptions, HOUR, MINUTE, mustBe, SECOND } from '@tallyring/core/internal';
import { spanOf } from '@tallyring/core/internal/query';
import type { ReportFilter, ReportQuery } from './report-types.ts';
import { filterFromParameters } from './view-parameters.ts';

/** A query in one spelling, so that two who ask the same share an answer. */
export interface Query {
  readonly window: string;
  readonly filter: ReportFilter;
  /** In lower case. */
  readonly search: string;
}

function nameOfWindow(length: number): string {
  if (length % HOUR === 0) return `${length / HOUR}h`;
  return length % MINUTE === 0 ? `${length / MINUTE}m` : `${length / SECOND}s`;
}

/** Throws for a window that `stats` refuses. The filter can be checked only against a reader. */
export function parseQuery(query: ReportQuery): Query {
  checkOptions('options', query, ['window', 'filter', 'search']);
  const { window = '1m', filter = {}, search = '' } = query;
  return {
    window: nameOfWindow(spanOf(0, window).length),
    filter,
    search: search.trim().toLowerCase(),
  };
}

/** Other parameters are left alone: an `auth` function may need them. */
export function queryFromUrl(queryString: string): Query {
  const parameters = new URLSearchParams(queryString);
  if (parameters.has('status')) {
    const allowed = 'left out, since every row has its statuses';
    throw new TypeError(mustBe('status', allowed, parameters.get('status')));
  }
  parameters.sort();
  return parseQuery({
    window: parameters.get('window') ?? undefined,
    filter: filterFromParameters(parameters),
    search: parameters.get('search') ?? undefined,
  });
}
