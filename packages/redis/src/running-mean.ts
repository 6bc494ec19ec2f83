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
import { type Caller, openJournal } from './recovery/journal.ts';
import { journalScript } from './recovery/journal-script.ts';
import { DEFAULT_TIMEOUT, retrying } from './retry.ts';
import { scanPairs, scanScript } from './scan.ts';

/** While Redis is away, each waits in the client's queue. */
const MAX_WAITING = 100_000;
/** Health is asked for most of all when Redis is frozen, and then a client waits without end. */
const HEALTH_TIMEOUT = 2000;
/** A call that is repeated gets its first answer, unless this many have come since. */
const ANSWERS = 1024;
const ANSWER_SECONDS = 600;

// An entry is a key, a tab and a value, and a question is a key. The sum is compensated, as in memory.
const ADD = journalScript(`
local function answerField(number) return string.format('%d', number % ${ANSWERS}) end

local function apply(entry, number)
  local key, value = string.match(entry, '^(.*)\\t(.*)$')
  value = tonumber(value)
  local state = redis.call('HGET', KEYS[1], key)
  if not state and redis.call('HLEN', KEYS[1]) >= tonumber(setting) then return end
  local count, sum, roundedOff = string.match(state or '0 0 0', '^(%S+) (%S+) (%S+)$')
  count, sum, roundedOff = count + 1, sum + 0, roundedOff + 0
  local total = sum + value
  if math.abs(sum) >= math.abs(value) then roundedOff = roundedOff + (sum - total + value)
  else roundedOff = roundedOff + (value - total + sum) end
  state = string.format('%.17g %.17g %.17g', count, total, roundedOff)
  redis.call('HSET', KEYS[1], key, state)
  redis.call('HSET', KEYS[4], answerField(number), string.format('%d:%s', number, state))
  redis.call('EXPIRE', KEYS[4], ${ANSWER_SECONDS})
end

local function answer(key, number)
  local first = KEYS[4] and redis.call('HGET', KEYS[4], answerField(number)) or ''
  return { string.match(first, '^' .. number .. ':(.*)') or redis.call('HGET', KEYS[1], key) }
end`);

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
    /** Values that Redis may lack: their `add` rejected, or it lost them and they were no longer kept. */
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
  const { prefix, maxKeys, report } = readAggregateOptions(options);
  const means = `${prefix}:means`;
  const checkEviction = evictionCheck(run, means, report);
  const runInTime = retrying(run, DEFAULT_TIMEOUT);
  const readSize = sharedRead(() => run(SIZE, [means]));
  const faults = { dropped: 0, overflowed: 0, failed: 0 };
  const caller: Caller = {
    setting: () => maxKeys,
    report,
    onLost(values) {
      faults.failed += values;
    },
  };
  const keyOfWriter = (writer: string) => `${means}:answers:${writer}`;
  const journal = openJournal({ client, script: ADD, key: means, keyOfWriter }, caller);
  let unreported = 0;

  /** Callers need not wait for `add`, so they may never see it reject. */
  function fail(cause: Error): void {
    faults.failed++;
    if (unreported++ > 0) return;
    setImmediate(() => {
      report(new Error(`${means} may lack ${unreported} values: ${cause.message}`, { cause }));
      unreported = 0;
    });
  }

  async function add(value: number, key: string | undefined): Promise<number | null> {
    if (key === undefined || !isValue(value)) {
      faults.dropped++;
      return null;
    }
    if (journal.waiting >= MAX_WAITING) {
      throw new RangeError(`${MAX_WAITING} values are waiting for Redis already`);
    }
    checkEviction();
    const field = JSON.stringify(key);
    const entry = `${field}\t${value}`;
    const [state] = await journal.write(caller, entry, field, ([stored]) => stored && entry);
    if (state === undefined) {
      faults.overflowed++;
      return null;
    }
    const { count, sum } = parseTotal(state);
    return sum / count;
  }

  return {
    add(value, key = '') {
      const mean = add(value, toKey(key));
      mean.catch(fail);
      return mean;
    },
    async read(key = '') {
      const [state] = await journal.read(caller, JSON.stringify(checkKey(key)));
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
