import type { Clock } from '@tallyring/core';
import { checkOptions, mustBe, type SteadyClock, steadyClock } from '@tallyring/core/internal';
import { COLLECTOR } from '@tallyring/core/internal/export';
import { type Call, readKey, readPeek, readTake } from './call.ts';
import { limiterCollector } from './collector.ts';
import { LIMITER_OPTIONS, readSettings } from './options.ts';
import { Counters, healthOf } from './shm/counters.ts';
import { allocate, type Memory, openHandle } from './shm/memory.ts';
import { Table } from './shm/table.ts';
import type { Decision, Limiter, LimiterHandle, LimiterOptions, TakeOptions } from './types.ts';

/**
 * Makes an exact sliding-window limiter, which other threads can join through `share()`. Processes
 * cannot share it: for cluster, pm2 or several hosts, use `redisLimiter`.
 *
 * @example
 * const limiter = createLimiter({ limit: 100, window: '1m' });
 * const { allowed, retryAfterMs } = limiter.take('acme');
 */
export function createLimiter(options: LimiterOptions): Limiter {
  checkOptions('options', options, LIMITER_OPTIONS);
  const settings = readSettings(options);
  const clock = steadyClock(options.clock);
  return attach(allocate(settings, clock, options.clock !== undefined), clock);
}

/**
 * The same limiter, in another thread. Give `clock` exactly when its creator did.
 *
 * @example
 * const limiter = attachLimiter(workerData.limiter); // the result of limiter.share()
 */
export function attachLimiter(
  handle: LimiterHandle,
  options: { clock?: Clock | undefined } = {},
): Limiter {
  const memory = openHandle(handle);
  checkOptions('options', options, ['clock']);
  if (memory.injectedClock !== (options.clock !== undefined)) {
    const allowed = memory.injectedClock ? 'given, as it was to' : 'left out, as it was from';
    throw new TypeError(mustBe('clock', `${allowed} createLimiter()`, options.clock));
  }
  return attach(memory, steadyClock(options.clock));
}

function attach(memory: Memory, clock: SteadyClock): Limiter {
  const { policies, maxKeys } = memory.settings;
  const table = new Table(memory, clock);
  const counters = new Counters(memory.settings, memory.counters);

  function take(key: unknown, options?: TakeOptions): Decision {
    let call: Call;
    try {
      call = readTake(policies, key, options);
    } catch (error) {
      return counters.count(counters.drop(error));
    }
    const decision = table.decide(call);
    if (table.full) counters.overflow();
    return counters.count(decision);
  }

  return {
    take,
    peek(key, options) {
      try {
        return table.measure(readPeek(policies, key, options));
      } catch (error) {
        return { ...counters.drop(error), count: 0 };
      }
    },
    reset(key) {
      try {
        table.reset(readKey(key));
      } catch (error) {
        counters.drop(error);
      }
    },
    health: () => ({ keys: table.countKeys(), maxKeys, ...healthOf(counters.read()) }),
    share: () => ({ ...memory }),
    [COLLECTOR]: limiterCollector(memory.startTime, () => ({
      keys: table.countKeys(),
      maxKeys,
      ...counters.read(),
    })),
  };
}
