import { randomUUID } from 'node:crypto';
import { performance } from 'node:perf_hooks';
import {
  checkChoice,
  checkOptions,
  epochNow,
  MINUTE,
  parseDuration,
  steadyClock,
  warn,
} from '@tallyring/core/internal';
import { COLLECTOR } from '@tallyring/core/internal/export';
import {
  type Call,
  callerOf,
  causeOf,
  fuller,
  healthOf,
  keysOf,
  LIMIT_OPTIONS,
  limiterCollector,
  readCorrection,
  readKey,
  readPeek,
  readSettings,
  readTake,
  uncounted,
  unlimited,
} from '@tallyring/limit/internal';
import { type RedisClient, scriptRunner } from '../client.ts';
import { keyPrefix } from '../keys.ts';
import { BatchSender, digestOf } from './batch-sender.ts';
import { Decider, type Source } from './decider.ts';
import { defaultName } from './default-name.ts';
import type { RedisLimiter, RedisLimiterOptions } from './types.ts';

/** Exporters are told the number of keys in the latest reply, unless it is older than this. */
const KEYS_FRESH_MS = MINUTE;
/** Outages that follow each other sooner are warned of once. */
const WARNING_INTERVAL_MS = MINUTE;

/** Reads and writes nothing, but its reply holds the number of keys like any other. */
const EMPTY_CALL: Call = { key: digestOf(''), cost: 0, spend: 0, limits: undefined };

/**
 * An exact sliding-window limiter over every process that uses the same name.
 *
 * @example
 * const limiter = redisLimiter(client, { name: 'api', limit: 100, window: '1m' });
 * const { allowed, retryAfterMs } = await limiter.take('acme');
 */
export function redisLimiter(client: RedisClient, options: RedisLimiterOptions): RedisLimiter {
  const run = scriptRunner(client);
  checkOptions('options', options, [...LIMIT_OPTIONS, 'timeout', 'fallback']);
  const { timeout = '100ms', fallback = 'local' } = options;
  checkChoice('fallback', fallback, ['local', 'allow', 'refuse']);
  const settings = readSettings(options);
  const { policies, maxKeys } = settings;
  const timeoutMs = parseDuration('timeout', timeout, 1, MINUTE);
  const clock = steadyClock(options.clock);
  const { name = defaultName(client, policies, callerOf(redisLimiter)) } = options;

  let warnedAt = -Infinity;
  const decider = new Decider({
    settings,
    sender: new BatchSender(run, keyPrefix(name), settings, timeoutMs),
    fallback,
    clock,
    injectedClock: options.clock !== undefined,
    onOutage(error) {
      if (performance.now() - warnedAt < WARNING_INTERVAL_MS) return;
      warnedAt = performance.now();
      warn(
        `Redis failed the limiter ${JSON.stringify(name)}: ${causeOf(error)}. ` +
          `The fallback '${fallback}' decides until Redis answers again`,
      );
    },
  });
  const { counters, queue } = decider;

  async function reset(key: unknown): Promise<void> {
    let keys: string[];
    try {
      keys = keysOf(readKey(key));
    } catch (error) {
      counters.drop(error);
      return;
    }
    const done = await Promise.all(keys.map((each) => decider.reset(digestOf(each))));
    if (done.includes(false)) {
      throw new Error('The key was not reset in Redis', { cause: queue.failure });
    }
  }

  const fallbackState = () => ({ active: queue.down, decisions: decider.fallbackDecisions });

  function read() {
    const { latest, down } = queue;
    const fresh = latest && !down && performance.now() - latest.sentAt < KEYS_FRESH_MS;
    const keys = fresh ? latest.keys : null;
    return { keys, maxKeys, ...counters.read(), fallback: fallbackState() };
  }

  return {
    take(key, options) {
      let call: Call;
      try {
        call = readTake(policies, key, options);
      } catch (error) {
        return Promise.resolve(counters.count(counters.drop(error)));
      }
      const free = unlimited(policies, call);
      if (free) return Promise.resolve(counters.count(uncounted(free)));
      return decider.take(digested(call, call.key));
    },
    async settle(key, decision, cost) {
      try {
        const digest = digestOf(readKey(key));
        const correction = readCorrection<Source>(decision, cost);
        if (correction) await decider.settle(digest, correction);
      } catch (error) {
        counters.drop(error);
      }
    },
    async peek(key, options) {
      try {
        const call = readPeek(policies, key, options);
        const outcomes = keysOf(call.key).map((each) => decider.peek(digested(call, each)));
        const all = await Promise.all(outcomes);
        return all.map(({ decision, count }) => ({ ...decision, count })).reduce(fuller);
      } catch (error) {
        return { ...counters.drop(error), count: 0 };
      }
    },
    reset(key) {
      const done = reset(key);
      done.catch(() => {});
      return done;
    },
    async health() {
      const keys = await decider.ask(EMPTY_CALL, (reply) => (reply ? reply.keys : null));
      return { keys, maxKeys, ...healthOf(counters.read()), fallback: fallbackState() };
    },
    [COLLECTOR]: limiterCollector(
      { id: randomUUID(), startTime: epochNow(clock) + clock.wallOffset() },
      read,
      (warning) => counters.noteProxyFault(warning),
    ),
  };
}

function digested({ cost, spend, limits }: Call, key: string): Call {
  return { key: digestOf(key), cost, spend, limits };
}
