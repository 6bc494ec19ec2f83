import type { DeltaReading, DeltaStore } from '@tallyring/aggregates';
import { type RedisClient, script, scriptRunner } from './client.ts';
import { type RedisAggregateOptions, readAggregateOptions } from './keys.ts';

const GET = script(`return { redis.call('HGET', KEYS[1], ARGV[1]) }`);

const SET = script(`
if redis.call('HLEN', KEYS[1]) >= tonumber(ARGV[3]) and redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then
  return { false }
end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return { 'stored' }`);

/**
 * Keeps a delta's latest readings in Redis, so that they outlive the process.
 *
 * @example
 * const delta = createDelta(config, { store: redisDeltaStore(client) });
 */
export function redisDeltaStore(
  client: RedisClient,
  options: RedisAggregateOptions = {},
): DeltaStore {
  const run = scriptRunner(client);
  const { prefix, maxKeys } = readAggregateOptions(options);
  const readings = `${prefix}:readings`;

  return {
    async get(originator, key) {
      const [text] = await run(GET, [readings], [JSON.stringify([originator, key])]);
      return text === undefined ? null : (JSON.parse(text) as DeltaReading);
    },
    async set(originator, key, { value, ts }) {
      const args = [JSON.stringify([originator, key]), JSON.stringify({ value, ts }), maxKeys];
      const [stored] = await run(SET, [readings], args);
      if (!stored) throw new RangeError(`maxKeys is ${maxKeys}, and ${readings} holds that many`);
    },
  };
}
