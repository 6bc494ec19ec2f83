import type { Duration, Source, StatsFilter } from '@tallyring/core';
import { checkOptions, checkSource, runPaced } from '@tallyring/core/internal';
import { openSource, spanOf } from '@tallyring/core/internal/query';
import type { Change } from './change.ts';
import { ChangeFinder, FINDER_PARTS } from './finder.ts';

/** Selects the requests to look at. A status is no filter here, since a change is often one of status. */
export type ChangeFilter = Omit<StatsFilter, 'status'>;

export interface FindOptions {
  /** Any window of `stats`. Changes that ended before it are left out. Default `'1m'`. */
  window?: Duration | undefined;
  filter?: ChangeFilter | undefined;
}

/**
 * What has changed in a tally or a fleet, most serious first: the `changes` of the dashboard's
 * `stats.json`. It reads in time slices. Rather than give a false all-clear, it rejects if a fleet is
 * `outdated` and shows no change that lasts.
 *
 * @example
 * await findChanges(fleet, { window: '1h' }); // [{ kind: 'failing', method: 'POST', route: '/orders', … }]
 */
export async function findChanges(source: Source, options: FindOptions = {}): Promise<Change[]> {
  checkSource(source);
  checkOptions('options', options, ['window', 'filter']);
  const { window = '1m', filter = {} } = options;
  spanOf(0, window);
  checkOptions('filter', filter, ['method', 'route', 'labels']);
  const reader = await openSource(source, FINDER_PARTS);
  const time = reader.now();
  const work = new ChangeFinder(filter).find(reader, time, spanOf(time, window).from);
  const { changes } = await runPaced(work);
  const { outdated, reason } = reader.health();
  if (outdated && changes.every(({ end }) => end !== null)) {
    throw new Error(`What changed is not known, since the fleet is outdated: ${reason}`);
  }
  return changes;
}
