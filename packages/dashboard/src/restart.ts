// The page bundles this, so it needs no Node.
import type { Report } from './report-types.ts';

/** For the clocks of two hosts. */
const SLACK = 5000;
const TOLD_FOR = 3_600_000;

/**
 * Gives a function that takes each report, and tells when the server restarted if that was within the
 * hour and after an earlier report. Processes that take turns to answer are no restart.
 */
export function restartWatcher(): (report: Report) => number | undefined {
  let last: Report | undefined;
  let latestStart = -Infinity;
  let restartedAt = -Infinity;
  return (report) => {
    const { startTime, time } = report;
    const isNew = startTime > Math.max(latestStart, (last?.time ?? Infinity) - SLACK);
    if (isNew && last?.counts.total) restartedAt = startTime;
    latestStart = Math.max(latestStart, startTime);
    last = report;
    return time - restartedAt < TOLD_FOR ? restartedAt : undefined;
  };
}
