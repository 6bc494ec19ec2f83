import { randomUUID } from 'node:crypto';
import {
  aggregateCollector,
  checkKey,
  isValue,
  type Key,
  type ReadableAggregate,
  Summary,
  toKey,
} from '@tallyring/aggregates/internal';
import { sharedRead } from '@tallyring/core/internal';
import { COLLECTOR } from '@tallyring/core/internal/export';
import { type RedisClient, script, scriptRunner } from './client.ts';
import { evictionCheck } from './eviction.ts';
import { type RedisAggregateOptions, readAggregateOptions } from './keys.ts';
import { RECEIPTS, ReceiptSlots } from './receipts.ts';
import { DEFAULT_TIMEOUT, retrying } from './retry.ts';
import { scanPairs, scanScript } from './scan.ts';

/** While Redis is away, each waits in the client's queue. */
const MAX_WAITING = 100_000;
/** Health is asked for most of all when Redis is frozen, and then a client waits without end. */
const HEALTH_TIMEOUT = 2000;
const RECEIPT_SECONDS = 24 * 3600;

// The same compensated sum as in memory. All reads come first: a script that fails is not undone.
const ADD = script(`${RECEIPTS}
local key, value, slot, call, maxKeys = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4], ARGV[5]
local answer = answerIn(redis.call('HGET', KEYS[2], slot), call)
if answer then return { answer } end
local state = redis.call('HGET', KEYS[1], key)
if not state and redis.call('HLEN', KEYS[1]) >= tonumber(maxKeys) then return { false } end
local count, sum, roundedOff = string.match(state or '0 0 0', '^(%S+) (%S+) (%S+)$')
count, sum, roundedOff = count + 1, sum + 0, roundedOff + 0
local total = sum + value
if math.abs(sum) >= math.abs(value) then roundedOff = roundedOff + (sum - total + value)
else roundedOff = roundedOff + (value - total + sum) end
local mean = string.format('%.17g', (total + roundedOff) / count)
redis.call('HSET', KEYS[1], key, string.format('%.17g %.17g %.17g', count, total, roundedOff))
redis.call('HSET', KEYS[2], slot, receiptOf(call, mean))
redis.call('EXPIRE', KEYS[2], ${RECEIPT_SECONDS})
return { mean }`);

const READ = script(`return { redis.call('HGET', KEYS[1], ARGV[1]) }`);
const SIZE = script(`return { tostring(redis.call('HLEN', KEYS[1])) }`);
const SCAN = scanScript(`'HSCAN', KEYS[1]`);

function parseTotal(state: string): { count: number; sum: number } {
  const [count, sum, roundedOff] = state.split(' ').map(Number) as [number, number, number];
  return { count, sum: sum + roundedOff };
}

export interface RedisRunningMean extends ReadableAggregate {
  /**
   * Gives the new mean, or `null` if the value was dropped. It rejects if Redis fails, but never as
   * an unhandled rejection, so a request need not wait for it.
   */
  add(value: number, key?: Key): Promise<number | null>;
  /** `null` for a key with no values. */
  read(key?: Key): Promise<{ count: number; mean: number } | null>;
  /** `keys` is for all who share the name, and the rest for this instance. */
  health(): Promise<{
    /** `null` if Redis fails, or gives no answer in two seconds. */
    keys: number | null;
    /** Values that were not usable numbers or had no usable key. */
    dropped: number;
    /** Values of new keys that found no room. */
    overflowed: number;
    /** Calls of `add` that rejected. Each was counted once or not at all. */
    failed: number;
  }>;
}

/**
 * The mean of all values so far, by key, over every process that uses the same name.
 *
 * @example
 * const mean = redisRunningMean(client);
 * await mean.add(77); // 77
 * await mean.add(11); // 44
 */
export function redisRunningMean(
  client: RedisClient,
  options: RedisAggregateOptions = {},
): RedisRunningMean {
  const run = scriptRunner(client);
  const { prefix, maxKeys } = readAggregateOptions(options);
  const means = `${prefix}:means`;
  const receipts = `${prefix}:receipts:${randomUUID()}`;
  const checkEviction = evictionCheck(run, means);
  const runInTime = retrying(run, DEFAULT_TIMEOUT);
  const readSize = sharedRead(() => run(SIZE, [means]));
  const faults = { dropped: 0, overflowed: 0, failed: 0 };
  const slots = new ReceiptSlots();

  async function send(value: number, key: string): Promise<string | undefined> {
    if (slots.inUse === MAX_WAITING) {
      throw new RangeError(`${MAX_WAITING} values are waiting for Redis already`);
    }
    checkEviction();
    const [mean] = await slots.send((slot, call) =>
      run(ADD, [means, receipts], [JSON.stringify(key), `${value}`, `${slot}`, call, maxKeys]),
    );
    return mean;
  }

  async function add(value: number, key: string | undefined): Promise<number | null> {
    if (key === undefined || !isValue(value)) {
      faults.dropped++;
      return null;
    }
    const mean = await send(value, key);
    if (mean !== undefined) return Number(mean);
    faults.overflowed++;
    return null;
  }

  return {
    add(value, key = '') {
      const mean = add(value, toKey(key));
      mean.catch(() => faults.failed++);
      return mean;
    },
    async read(key = '') {
      const [state] = await run(READ, [means], [JSON.stringify(checkKey(key))]);
      if (state === undefined) return null;
      const { count, sum } = parseTotal(state);
      return { count, mean: sum / count };
    },
    async health() {
      const keys = await readSize(HEALTH_TIMEOUT).then(
        ([size]) => Number(size),
        () => null,
      );
      return { keys, ...faults };
    },
    [COLLECTOR]: aggregateCollector(
      () => faults.dropped + faults.overflowed + faults.failed,
      async (cap, refused) => {
        const summary = new Summary({ kind: 'mean', shared: true, period: null, refused }, cap);
        for await (const [key, state] of scanPairs(runInTime, SCAN, [means])) {
          summary.add(key, parseTotal(state));
        }
        return summary.finish();
      },
    ),
  };
}
