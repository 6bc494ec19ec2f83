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
import type { Decision } from '@tallyring/limit';
import {
  type Call,
  Counters,
  causeOf,
  healthOf,
  LIMITER_OPTIONS,
  limiterCollector,
  type Policies,
  readKey,
  readPeek,
  readSettings,
  readTake,
} from '@tallyring/limit/internal';
import { type RedisClient, scriptRunner } from '../client.ts';
import { keyPrefix } from '../keys.ts';
import { BatchSender, digestOf } from './batch-sender.ts';
import { fixedFallback, localFallback } from './fallback.ts';
import { CallQueue } from './queue.ts';
import { Refusals } from './refusals.ts';
import type { Reply } from './reply.ts';
import { RESET } from './script.ts';
import type { RedisLimiter, RedisLimiterOptions } from './types.ts';

/** Exporters are told the number of keys in the latest reply, unless it is older than this. */
const KEYS_FRESH_MS = MINUTE;
/** Outages that follow each other sooner are warned of once. */
const WARNING_INTERVAL_MS = MINUTE;

/** Reads and writes nothing, but its reply holds the number of keys like any other. */
const EMPTY_CALL: Call = { key: digestOf(''), cost: 0, spend: 0, limits: undefined };

/** The policies of the latest limiter that was made on each client without a name. */
const unnamed = new WeakMap<RedisClient, Policies>();

/**
 * An exact sliding-window limiter over every process that uses the same name.
 *
 * @example
 * const limiter = redisLimiter(client, { name: 'api', limit: 100, window: '1m' });
 * const { allowed, retryAfterMs } = await limiter.take('acme');
 */
export function redisLimiter(client: RedisClient, options: RedisLimiterOptions): RedisLimiter {
  const run = scriptRunner(client);
  checkOptions('options', options, [...LIMITER_OPTIONS, 'name', 'timeout', 'fallback']);
  const { name = 'default', timeout = '100ms', fallback: choice = 'local' } = options;
  checkChoice('fallback', choice, ['local', 'allow', 'refuse']);
  const settings = readSettings(options);
  const { policies, maxKeys } = settings;
  const timeoutMs = parseDuration('timeout', timeout, 1, MINUTE);
  const clock = steadyClock(options.clock);
  if (options.name === undefined) noteUnnamed(client, policies);

  const queue = new CallQueue(
    new BatchSender(run, keyPrefix(name), settings, timeoutMs),
    warnOfOutage,
  );
  const counters = new Counters(settings);
  const refusals = new Refusals();
  const fallback =
    choice === 'local'
      ? localFallback(settings, clock, options.clock !== undefined)
      : fixedFallback(settings, choice);
  let fallbackDecisions = 0;
  let warnedAt = -Infinity;

  function warnOfOutage(error: unknown): void {
    if (performance.now() - warnedAt < WARNING_INTERVAL_MS) return;
    warnedAt = performance.now();
    warn(
      `Redis failed the limiter ${JSON.stringify(name)}: ${causeOf(error)}. ` +
        `The fallback '${choice}' decides until Redis answers again`,
    );
  }

  function outcomeOf(call: Call, reply: Reply | undefined, index: number) {
    return reply ? reply.outcome(settings, call, index) : fallback.decide(call);
  }

  function settleTake(call: Call, reply: Reply | undefined, index: number): Decision {
    const known = reply ? undefined : refusals.repeat(call, true);
    if (known) return counters.count(known);
    const { decision, full } = outcomeOf(call, reply, index);
    if (full) counters.overflow();
    if (!reply) {
      fallbackDecisions++;
    } else if (!full) {
      refusals.note(call, decision, reply.sentAt);
      if (decision.allowed) fallback.admitted?.(call);
    }
    return counters.count(decision);
  }

  /** Queues the call, and gives what `read` makes of Redis's reply, or of its absence. */
  function ask<Result>(
    call: Call,
    read: (call: Call, reply: Reply | undefined, index: number) => Result,
  ): Promise<Result> {
    return new Promise((resolve) => {
      queue.add({ call, settle: (reply, index) => resolve(read(call, reply, index)) });
    });
  }

  async function reset(key: unknown): Promise<void> {
    let call: Call;
    try {
      call = { ...EMPTY_CALL, key: digestOf(readKey(key)), cost: RESET };
    } catch (error) {
      counters.drop(error);
      return;
    }
    refusals.forget(call.key);
    const done = await ask(call, (_, reply) => {
      // Calls that were ahead of this one may have noted a refusal since.
      refusals.forget(call.key);
      fallback.reset?.(call.key);
      return reply !== undefined;
    });
    if (!done) throw new Error('The key was not reset in Redis', { cause: queue.failure });
  }

  const fallbackState = () => ({ active: queue.down, decisions: fallbackDecisions });

  return {
    take(key, options) {
      let call: Call;
      try {
        call = digested(readTake(policies, key, options));
      } catch (error) {
        return Promise.resolve(counters.count(counters.drop(error)));
      }
      const known = refusals.repeat(call, false);
      return known ? Promise.resolve(counters.count(known)) : ask(call, settleTake);
    },
    async peek(key, options) {
      try {
        const { decision, count } = await ask(
          digested(readPeek(policies, key, options)),
          outcomeOf,
        );
        return { ...decision, count };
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
      const keys = await ask(EMPTY_CALL, (_, reply) => (reply ? reply.keys : null));
      return { keys, maxKeys, ...healthOf(counters.read()), fallback: fallbackState() };
    },
    [COLLECTOR]: limiterCollector(epochNow(clock), () => {
      const { latest, down } = queue;
      const fresh = latest && !down && performance.now() - latest.sentAt < KEYS_FRESH_MS;
      const keys = fresh ? latest.keys : null;
      return { keys, maxKeys, ...counters.read(), fallback: fallbackState() };
    }),
  };
}

function digested({ key, cost, spend, limits }: Call): Call {
  return { key: digestOf(key), cost, spend, limits };
}

/** Two different limits on one window and name are more likely a forgotten name than a plan. */
function noteUnnamed(client: RedisClient, policies: Policies): void {
  const earlier = unnamed.get(client) ?? [];
  unnamed.set(client, policies);
  const clashes = policies.some(({ limit, windowMs }) =>
    earlier.some((other) => other.windowMs === windowMs && other.limit !== limit),
  );
  if (clashes) {
    warn("Two Redis limiters without a name count each other's calls. Give each its own name");
  }
}
