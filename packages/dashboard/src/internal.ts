// What the command builds on. Not public API: it may change in any release.
export { figuresIn, formatAggregate, formatPeriod } from './aggregate-words.ts';
export { readReport } from './report.ts';
export type { Report } from './report-types.ts';
export { restartWatcher } from './restart.ts';
export { hungFirst } from './waiting.ts';
