import cluster from 'node:cluster';
import { randomUUID } from 'node:crypto';
import type { Clock } from '@tallyring/core';
import {
  checkChoice,
  checkName,
  checkOptions,
  epochNow,
  mustBe,
  type SteadyClock,
  steadyClock,
} from '@tallyring/core/internal';
import { COLLECTOR } from '@tallyring/core/internal/export';
import { readCorrection, uncounted } from './admission.ts';
import { type Call, readKey, readPeek, readTake } from './call.ts';
import { callerOf } from './call-site.ts';
import { limiterCollector } from './collector.ts';
import { fuller, unlimited } from './decision.ts';
import { type Handle, openHandle } from './handle.ts';
import { cannotShare, HostMember } from './host/join.ts';
import { placeOf } from './host/place.ts';
import { keysOf } from './http/address.ts';
import { LIMIT_OPTIONS, readSettings } from './options.ts';
import { allocateCounters, Counters, healthOf } from './shm/counters.ts';
import { allocate, LAYOUT_VERSION } from './shm/memory.ts';
import { Table } from './shm/table.ts';
import type { Decision, Limiter, LimiterHandle, LimiterOptions, TakeOptions } from './types.ts';

/**
 * Makes an exact sliding-window limiter. The workers of a cluster or of pm2 share it by themselves,
 * and threads can join through `share()`. For several hosts, use `redisLimiter`.
 *
 * @example
 * const limiter = createLimiter({ limit: 100, window: '1m' });
 * const { allowed, retryAfterMs } = limiter.take('acme');
 */
export function createLimiter(options: LimiterOptions): Limiter {
  checkOptions('options', options, [...LIMIT_OPTIONS, 'scope', 'path']);
  const settings = readSettings(options);
  const clock = steadyClock(options.clock);
  const { scope, name, path } = readScope(options);
  const common = {
    format: 'tallyring-limiter',
    version: LAYOUT_VERSION,
    id: randomUUID(),
    settings,
    startTime: epochNow(clock) + clock.wallOffset(),
    injectedClock: options.clock !== undefined,
    counters: allocateCounters(settings.policies),
  } as const;
  if (scope === 'process') {
    return attach({ ...common, table: allocate(settings, common.injectedClock) }, clock);
  }
  try {
    const table = placeOf(settings.policies, { name, path, site: callerOf(createLimiter) });
    return attach({ ...common, table }, clock);
  } catch (error) {
    throw cannotShare(settings, error);
  }
}

function readScope(options: LimiterOptions) {
  const [name, path] = (['name', 'path'] as const).map((option) =>
    options[option] === undefined ? undefined : checkName(option, options[option]).trim(),
  );
  const { scope = cluster.isWorker || path ? 'host' : 'process' } = options;
  if (checkChoice('scope', scope, ['host', 'process']) === 'process' && path) {
    throw new TypeError(mustBe('scope', "'host' or left out when path is given", scope));
  }
  return { scope, name, path };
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
  const opened = openHandle(handle);
  checkOptions('options', options, ['clock']);
  if (opened.injectedClock !== (options.clock !== undefined)) {
    const allowed = opened.injectedClock ? 'given, as it was to' : 'left out, as it was from';
    throw new TypeError(mustBe('clock', `${allowed} createLimiter()`, options.clock));
  }
  return attach(opened, steadyClock(options.clock));
}

function attach(handle: Handle, clock: SteadyClock): Limiter {
  const { settings, injectedClock } = handle;
  const { policies, maxKeys } = settings;
  const counters = new Counters(settings, handle.counters);
  const store =
    'root' in handle.table
      ? new HostMember(handle.table, settings, counters, injectedClock ? clock : undefined)
      : { table: new Table(handle.table, clock) };

  function take(key: unknown, options?: TakeOptions): Decision {
    let call: Call;
    try {
      call = readTake(policies, key, options);
    } catch (error) {
      return counters.count(counters.drop(error));
    }
    const free = call.limits && unlimited(policies, call);
    if (free) return counters.count(uncounted(free));
    const { table } = store;
    const decision = table.decide(call);
    if (table.full) counters.overflow();
    return counters.count(decision);
  }

  const sizes = () => ({ keys: store.table.countKeys(), maxKeys });

  return {
    take,
    settle(key, decision, cost) {
      try {
        const text = readKey(key);
        const correction = readCorrection<number>(decision, cost);
        if (correction) store.table.settle(text, correction);
      } catch (error) {
        counters.drop(error);
      }
    },
    peek(key, options) {
      try {
        const call = readPeek(policies, key, options);
        return keysOf(call.key)
          .map((each) => store.table.measure({ ...call, key: each }))
          .reduce(fuller);
      } catch (error) {
        return { ...counters.drop(error), count: 0 };
      }
    },
    reset(key) {
      try {
        for (const each of keysOf(readKey(key))) store.table.reset(each);
      } catch (error) {
        counters.drop(error);
      }
    },
    health: () => ({ ...sizes(), ...healthOf((counters.host ?? counters).read()) }),
    share: () => ({ ...handle }),
    [COLLECTOR]: limiterCollector(
      handle,
      () => ({ ...sizes(), ...counters.read() }),
      (warning) => counters.noteProxyFault(warning),
    ),
  };
}
