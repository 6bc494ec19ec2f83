// What several tallyring packages share. Not public API: it may change in any release.
export { epochNow, type SteadyClock, steadyClock } from './clock.ts';
export { jobQueue } from './job-queue.ts';
export { isError, OTHER } from './labels.ts';
export {
  checkChoice,
  checkFunction,
  checkName,
  checkOptions,
  mustBe,
} from './options/check.ts';
export { DAY, HOUR, MINUTE, parseDuration, periodStart, SECOND } from './options/duration.ts';
export { checkInteger, parseDecimal } from './options/number.ts';
export { forEachInSteps, isLoopBusy, runPaced, type Work } from './pacing.ts';
export { checkSource, StoreError } from './source.ts';
export { StoreClock } from './store-clock.ts';
export { tallyState } from './tally-state.ts';
export { type Deadline, sharedRead, TimeoutError, withTimeout } from './timeout.ts';
export { reporter, warn } from './warnings.ts';
