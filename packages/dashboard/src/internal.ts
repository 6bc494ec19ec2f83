// What the command builds on. Not public API: it may change in any release.
export {
  ABORTED,
  countStatuses,
  formatChangeFigures,
  formatChangeTimes,
  formatDecimal,
  formatFigure,
  formatLatency,
  formatShare,
  formatSpan,
  formatTime,
  plural,
} from './format.ts';
export { readReport } from './report.ts';
export type { Report } from './report-types.ts';
