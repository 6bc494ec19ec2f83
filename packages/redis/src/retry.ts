import { setTimeout as sleep } from 'node:timers/promises';
import { type Deadline, TimeoutError, withTimeout } from '@tallyring/core/internal';
import type { RunScript } from './client.ts';

export const DEFAULT_TIMEOUT = 5000;

const FIRST_PAUSE = 25;
/** A command that timed out still waits in the client's queue, so only this many are left there. */
const MAX_OVERDUE = 8;
/** Errors that asking again will not change soon. */
const FINAL = /\b(OOM|WRONGTYPE|NOPERM|NOAUTH)\b|must be allowed/;

export const isClientClosed = ({ message }: Error): boolean =>
  /^(Connection|The client) is closed/.test(message);

export const isFinal = (error: Error): boolean =>
  FINAL.test(error.message) || isClientClosed(error);

/** A cluster has refused to run a script, since its keys are on two nodes. */
export const isMigrating = ({ message }: Error): boolean => message.includes('TRYAGAIN');

/** For calls with no timeout of their own: asks again for some seconds while a slot migrates. */
export function waitingForMigration(run: RunScript): RunScript {
  return async (...command) => {
    const end = performance.now() + DEFAULT_TIMEOUT;
    for (let pause = FIRST_PAUSE; ; pause *= 2) {
      try {
        return await run(...command);
      } catch (error) {
        if (!isMigrating(error as Error) || performance.now() + pause > end) throw error;
      }
      await sleep(pause);
    }
  };
}

/**
 * For scripts that are safe to repeat. Each call tries until Redis answers, and rejects after
 * `timeout` ms: left alone, a client waits through a whole outage, or fails at a lost connection.
 */
export function retrying(run: RunScript, timeout: number): RunScript {
  let overdue = 0;

  return async (...command) => {
    let cause: Error | undefined;
    let unanswered: ReturnType<RunScript> | undefined;

    async function keepTrying(deadline: Deadline) {
      for (let pause = FIRST_PAUSE; !deadline.expired; pause = Math.min(2 * pause, timeout / 8)) {
        try {
          unanswered = overdue < MAX_OVERDUE ? run(...command) : undefined;
          if (unanswered) return await unanswered;
        } catch (error) {
          unanswered = undefined;
          cause = error as Error;
          if (isFinal(cause)) break;
        }
        await sleep(pause, undefined, { ref: false });
      }
      throw cause;
    }

    try {
      return await withTimeout(timeout, keepTrying, command[3]);
    } catch (error) {
      if (!(error instanceof TimeoutError)) throw error;
      if (unanswered) {
        overdue++;
        unanswered.catch(() => {}).then(() => overdue--);
      }
      const detail = cause ? `: ${cause.message}` : '';
      throw new Error(`Redis did not answer within ${timeout} ms (timeout)${detail}`, { cause });
    }
  };
}
