// All readings are fields of one hash, so Redis loses all of them or none. An originator with no
// reading is then not known to be new, and the hash's field `lost` holds when that was noticed.

import { setTimeout as sleep } from 'node:timers/promises';
import type { DeltaReading, DeltaStore } from '@tallyring/aggregates';
import { BASELINE_LOST } from '@tallyring/aggregates/internal';
import { DAY } from '@tallyring/core/internal';
import { type RedisClient, scriptRunner } from './client.ts';
import { evictionCheck, POLICY_NEEDED } from './eviction.ts';
import { type RedisAggregateOptions, readAggregateOptions } from './keys.ts';
import { openJournal } from './recovery/journal.ts';
import { journalScript } from './recovery/journal-script.ts';
import { CHECK_MS } from './recovery/kept-batches.ts';

/** An originator that is first heard from later than this after a loss is taken to be new. */
const DOUBT_SECONDS = (35 * DAY) / 1000;
/** After a rollback, other processes have put their readings back within this time. */
const RESTORE_MS = 1.5 * CHECK_MS.least;

// An entry is a stamp, a field and a reading, with tabs between; with no reading it deletes. Redis
// stamps a new one, so that of those which processes send again, the latest wins.
const READINGS = journalScript(`
local maxKeys, hasExisted = string.match(setting, '(%S+) (%S+)')
if redis.call('EXISTS', KEYS[1]) == 0 and (hasExisted == 'true' or select(2, eviction())) then
  redis.call('HSET', KEYS[1], 'lost', time[1])
end
local microseconds = time[1] * 1000000 + time[2]

local function timeOf(reading) return tonumber(string.match(reading, '"ts":([^,}]+)') or '') or math.huge end

local function apply(entry)
  local stamp, field, reading = string.match(entry, '^(%d*)\\t(.*)\\t(.*)$')
  local stored = redis.call('HGET', KEYS[1], field)
  local storedStamp = tonumber(string.match(stored or '', '"at":(%d+)') or 0)
  -- Commit 9b69e5e stamps nothing.
  if stamp ~= '' and stored and storedStamp == 0 and timeOf(stored) > timeOf(reading) then return end
  stamp = tonumber(stamp) or math.max(microseconds, storedStamp + 1)
  if stamp <= storedStamp then return end
  if reading == '' then
    -- This keeps the hash in being, or deleting its last reading would look like a loss.
    redis.call('HSETNX', KEYS[1], 'lost', '0')
    redis.call('HDEL', KEYS[1], field)
  elseif stored or redis.call('HLEN', KEYS[1]) - redis.call('HEXISTS', KEYS[1], 'lost') < tonumber(maxKeys) then
    redis.call('HSET', KEYS[1], field, string.format('%s,"at":%.0f}', string.sub(reading, 1, -2), stamp))
  end
end

local function answer(field)
  local stamp = string.format('%.0f', microseconds)
  local reading = redis.call('HGET', KEYS[1], field)
  if reading then return { reading, false, stamp } end
  local lost = tonumber(redis.call('HGET', KEYS[1], 'lost') or 0)
  return { false, time[1] - lost < ${DOUBT_SECONDS} and 'lost', stamp }
end`);

const fieldOf = (originator: string, key: string) => JSON.stringify([originator, key]);

/**
 * Keeps a delta's latest readings in Redis, so that they outlive the process. If Redis loses them,
 * each originator's next reading is a failure that says so, and becomes its baseline.
 *
 * @example
 * const delta = createDelta(config, { store: redisDeltaStore(client) });
 */
export function redisDeltaStore(
  client: RedisClient,
  options: RedisAggregateOptions = {},
): DeltaStore {
  const run = scriptRunner(client);
  const { prefix, maxKeys, report } = readAggregateOptions(options);
  const readings = `${prefix}:readings`;
  const checkEviction = evictionCheck(run, readings, report);
  let hasExisted = false;
  const caller = { setting: () => `${maxKeys} ${hasExisted}`, report };
  const journal = openJournal({ client, script: READINGS, key: readings, isAwaited: true }, caller);

  /** Gives what the field holds afterwards. */
  async function write(field: string, reading: string): Promise<string | undefined> {
    checkEviction();
    const entry = `\t${field}\t${reading}`;
    const [stored] = await journal.write(caller, entry, field, ([text, , now]) => {
      const { at = now, ...held } = JSON.parse(text ?? '{}');
      // If the field holds something else, that is later, and its own writer keeps it.
      return JSON.stringify(held) === (reading || '{}') ? `${at}${entry}` : undefined;
    });
    return stored;
  }

  async function read(field: string): Promise<(string | undefined)[]> {
    const answer = await journal.read(caller, field);
    // An older reading than another process has seen would make that change count twice.
    const wait = journal.rolledBackAt + RESTORE_MS - performance.now();
    return wait > 0 ? sleep(wait).then(() => read(field)) : answer;
  }

  return {
    async get(originator, key) {
      checkEviction();
      const [text, lost] = await read(fieldOf(originator, key));
      if (lost) {
        const message = `Redis has evicted or lost ${readings}, so this reading is only a new baseline; ${POLICY_NEEDED}`;
        throw Object.assign(new Error(message), { code: BASELINE_LOST });
      }
      if (text === undefined) return null;
      hasExisted = true;
      const { at: _, ...reading } = JSON.parse(text);
      return reading as DeltaReading;
    },
    async set(originator, key, { value, ts, remainder }) {
      const stored = await write(
        fieldOf(originator, key),
        JSON.stringify({ value, ts, remainder }),
      );
      if (!stored) throw new RangeError(`maxKeys is ${maxKeys}, and ${readings} holds that many`);
      hasExisted = true;
    },
    delete: (originator, key) => write(fieldOf(originator, key), ''),
  };
}
