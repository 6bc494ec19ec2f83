// A fleet's records as the fields of a few hashes: one for each folder of `FleetStore`.
import { checkOptions } from '@tallyring/core/internal';
import type { FleetStore } from '@tallyring/fleet';
import { type RedisClient, script, scriptRunner } from './client.ts';
import { keyPrefix } from './keys.ts';
import { reusingBytes } from './reused-bytes.ts';

type Folder = Parameters<FleetStore['list']>[0];

const SUFFIXES: Record<Folder, string> = { v1: '', v2: ':2', states: ':3', blocks: ':3:blocks' };

// The names come as one string, which a client reads far faster than thousands.
const LIST = script(`
local time = redis.call('TIME')
return { time[1], time[2], table.concat(redis.call('HKEYS', KEYS[1]), '\\0') }`);

const GET = script(`
local texts, room = {}, tonumber(ARGV[1])
for at = 2, #ARGV do
  local text = redis.call('HGET', KEYS[1], ARGV[at])
  texts[at - 1] = text
  room = room - (text and #text or 0)
  if room <= 0 then break end
end
return texts`);

// `HSET` would do for `put`, but is not among the commands that a fleet's user is told to allow. The
// first write must be one that a full Redis refuses, because it lets a script go on after any other.
const WRITE = script(`
local time = redis.call('TIME')
local states, blocks, at = KEYS[1], KEYS[2], 0
local function take()
  at = at + 1
  return ARGV[at]
end
local function put(key, name, text)
  if redis.call('HSETNX', key, name, text) == 1 then return end
  redis.call('HDEL', key, name)
  redis.call('HSETNX', key, name, text)
end

local missing = {}
for _ = 1, take() do
  local name = take()
  if redis.call('HEXISTS', blocks, name) == 0 then missing[#missing + 1] = name end
end
local reply = { time[1], time[2], table.concat(missing, '\\0') }
if #missing > 0 then return reply end

for _ = 1, take() do put(blocks, take(), take()) end
for _ = 1, take() do
  local name, seq, text = take(), tonumber(take()), take()
  local stored = redis.call('HGET', states, name)
  local found = stored and string.match(string.sub(stored, 1, 256), '"seq":(%d+)') or '0'
  reply[#reply + 1] = found
  if text == '' then
    if tonumber(found) <= seq then redis.call('HDEL', states, name) end
  elseif tonumber(found) < seq then
    put(states, name, text)
  end
end
while at < #ARGV do redis.call('HDEL', blocks, take()) end
return reply`);

function timeAndNames([seconds, microseconds, joined]: (string | undefined)[]) {
  const time = Number(seconds) * 1000 + Math.floor(Number(microseconds) / 1000);
  return { time, names: joined ? joined.split('\0') : [] };
}

/**
 * Keeps a fleet in Redis or Valkey, for processes on any number of machines. Those that give the
 * same `name` are one fleet.
 *
 * @example
 * const fleet = await joinFleet(tally, { store: redisStore(client, { name: 'shop' }) });
 */
export function redisStore(client: RedisClient, options: { name: string }): FleetStore {
  const run = scriptRunner(client);
  checkOptions('options', options ?? {}, ['name']);
  const label = `${keyPrefix(options?.name)}:fleet`;
  const keysOf = (...folders: Folder[]) => folders.map((folder) => label + SUFFIXES[folder]);
  // Both clients take a Buffer wherever they take a string.
  const write = reusingBytes((args) => run(WRITE, keysOf('states', 'blocks'), args as string[]));

  return {
    label,
    list: async (folder) => timeAndNames(await run(LIST, keysOf(folder))),
    get: (folder, names, bytes) => run(GET, keysOf(folder), [String(bytes), ...names]),
    async write({ requires = [], blocks = [], states = [], removes = [] }) {
      const counted = [
        requires.map((name) => [name]),
        blocks.map(({ name, text }) => [name, text]),
        states.map(({ name, seq, text = '' }) => [name, String(seq), text]),
      ].flatMap((group) => [String(group.length), ...group.flat()]);
      const reply = await write([...counted, ...removes]);
      const { time, names } = timeAndNames(reply);
      return { time, missing: names, found: reply.slice(3).map(Number) };
    },
  };
}
