// A timeout that does not blame a store for a stall of this thread's event loop. Its time runs in a
// few steps, a timer each, so a stall of any length uses up one step.
import { performance } from 'node:perf_hooks';

/** More would make a loop of long turns, each of which takes a step, wait longer for a dead store. */
const STEPS = 4;
/** A long timeout has more steps, since a store's call may need a dozen turns. */
const MAX_STEP_MS = 250;

export class TimeoutError extends Error {
  override readonly name = 'TimeoutError';

  constructor(timeoutMs: number) {
    super(`no answer in ${timeoutMs} ms`);
  }
}

export interface Deadline {
  readonly expired: boolean;
  /** The milliseconds for which an answer is still sure to be taken. */
  left(): number;
}

/** Rejects with a `TimeoutError` if the work has not settled in time. The work itself goes on. */
export function withTimeout<Result>(
  timeoutMs: number,
  work: (deadline: Deadline) => Result | Promise<Result>,
  { keepsAlive = true, steps = STEPS } = {},
): Promise<Result> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout;
    let stepEnd = 0;
    let afterStep = timeoutMs;
    const deadline = {
      expired: false,
      left: () => afterStep + Math.max(0, stepEnd - performance.now()),
    };
    function expire(): void {
      deadline.expired = true;
      reject(new TimeoutError(timeoutMs));
    }
    function beginStep(): void {
      const step = Math.min(afterStep, MAX_STEP_MS, Math.ceil(timeoutMs / steps));
      afterStep -= step;
      stepEnd = performance.now() + step;
      // Timers run before sockets are read, and the answer may be waiting there.
      timer = setTimeout(afterStep > 0 ? beginStep : () => setImmediate(expire), step);
      if (!keepsAlive) timer.unref();
    }
    beginStep();
    (async () => work(deadline))()
      .finally(() => clearTimeout(timer))
      .then(resolve, reject);
  });
}

/** While a read is unanswered, later callers wait for the same answer, so that no reads pile up. */
export function sharedRead<Result>(
  read: () => Result | Promise<Result>,
): (timeoutMs: number) => Promise<Result> {
  // Not handlers on the read's promise, which would be kept for as long as it hangs.
  const waiting = new Set<(answer: Promise<Result>) => void>();
  let reading = false;
  function start(): void {
    reading = true;
    const answer = (async () => read())();
    function announce(): void {
      reading = false;
      for (const settle of waiting) settle(answer);
    }
    answer.then(announce, announce);
  }
  return (timeoutMs) => {
    let settle: (answer: Promise<Result>) => void;
    const answer = new Promise<Result>((resolve) => {
      settle = resolve;
      waiting.add(settle);
    });
    if (!reading) start();
    return withTimeout(timeoutMs, () => answer).finally(() => waiting.delete(settle));
  };
}
