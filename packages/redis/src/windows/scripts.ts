// Every script does a bounded amount of work, whatever the collection holds. They know nothing of
// windows: the client works out panes and expiry, with the same code as the memory store.
import { script } from '../client.ts';
import { RECEIPTS } from '../receipts.ts';
import { scanScript } from '../scan.ts';

/** The most panes, keys or fields that one script handles. */
export const PAGE = 500;

/** How long a receipt or a tombstone outlasts its last use. */
const RECEIPT_SECONDS = 30 * 24 * 3600;

/** The KEYS of every script but `NAMES`. They share a hash tag, and so a cluster slot. */
export function collectionKeys(names: string, name: string): string[] {
  const meta = `${names}:${encodeURIComponent(name)}`;
  return [names, meta, `${meta}:panes`, `${meta}:keys`];
}

export function toScore(time: number): string {
  if (Number.isFinite(time)) return `${time}`;
  return time < 0 ? '-inf' : '+inf';
}

const COMMON = `
local names, meta, panes, keys = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local function paneKey(start) return meta .. ':pane:' .. start end

-- The epoch changes whenever earlier events are gone, which is how every writer learns of it.
local function newEpoch() redis.call('HSET', meta, 'epoch', table.concat(redis.call('TIME'), '.')) end

local function register(name, shape, limits)
  local latest = redis.call('ZRANGE', names, -1, -1, 'WITHSCORES')[2] or 0
  redis.call('ZADD', names, 'NX', latest + 1, name)
  redis.call('HSET', meta, 'shape', shape, 'limits', limits)
  newEpoch()
end

-- The starts that this script has put in the list of panes.
local isListed = {}

-- UNLINK frees a large hash on another thread.
local function dropPanes(before, most)
  local starts = redis.call('ZRANGEBYSCORE', panes, '-inf', '(' .. before, 'LIMIT', 0, most)
  for _, start in ipairs(starts) do
    local size = redis.call('HLEN', paneKey(start))
    redis.call('UNLINK', paneKey(start))
    redis.call('ZREM', panes, start)
    isListed[start] = nil
    if size > 0 then redis.call('HINCRBY', meta, 'panes', -size) end
  end
  return #starts
end`;

export const NAMES = script(`return redis.call('ZRANGE', KEYS[1], 0, -1)`);

export const DESCRIBE = script(`return redis.call('HMGET', KEYS[2], 'shape', 'limits')`);

/** Gives the stored shape, `full`, or `deleting` while an earlier collection's panes remain. */
export const CREATE = script(`${COMMON}
local name, shape, limits, maxCollections = unpack(ARGV)
local stored = redis.call('HGET', meta, 'shape')
if stored then return { 'exists', stored } end
if redis.call('ZCARD', names) >= tonumber(maxCollections) then return { 'full' } end
if redis.call('HEXISTS', meta, 'deleted') == 1 then
  if dropPanes('+inf', ${PAGE}) > 0 then return { 'deleting' } end
  redis.call('UNLINK', meta)
end
register(name, shape, limits)
return { 'created', shape }`);

export const SET_LIMITS = script(`
if redis.call('HEXISTS', KEYS[2], 'shape') == 1 then redis.call('HSET', KEYS[2], 'limits', ARGV[1]) end
return {}`);

/**
 * Leaves a tombstone, so that a writer can tell a deletion from a loss. `token` marks this call's
 * own, so that a repeat gives the same answer and spares a collection that was created since.
 */
export const DELETE = script(`${COMMON}
local name, token, isRepeat = ARGV[1], ARGV[2], ARGV[3] == 'true'
if not isRepeat and redis.call('HEXISTS', meta, 'shape') == 1 then
  redis.call('ZREM', names, name)
  redis.call('UNLINK', meta, keys)
  redis.call('HSET', meta, 'deleted', token)
end
local deletedBy = redis.call('HGET', meta, 'deleted')
if not deletedBy then return { false, false } end
local more = dropPanes('+inf', ${PAGE}) > 0
if not more then redis.call('EXPIRE', meta, ${RECEIPT_SECONDS}) end
return { deletedBy == token and 'deleted', more and 'more' }`);

/**
 * Shares the newest event time, deletes some of what has expired, and adds a batch, if there is
 * one. KEYS[5] is the writer's receipt: the number of its latest batch, and what was refused of it.
 * One receipt is enough, because a writer sends a batch only when the one before is confirmed.
 *
 * Of the times in ARGV, `credible` is the latest `newest` that a right clock could have accepted.
 * Panes before `deleteBefore` are deleted; those before `roomBefore` only to make room.
 *
 * Gives nothing if the collection was deleted. Otherwise: the epoch, the newest time, Redis's time,
 * the numbers of keys and panes, whether more is to be deleted, and the batch's refusals.
 */
export const SYNC = script(`${COMMON}${RECEIPTS}
local name, shape, limits, newest, credible, deleteBefore, roomBefore = unpack(ARGV, 1, 7)
local maxKeys, maxPanes, batch = tonumber(ARGV[8]), tonumber(ARGV[9]), ARGV[10]
local FIRST_ENTRY = 11

local storedShape, stored, deleted = unpack(redis.call('HMGET', meta, 'shape', 'newest', 'deleted'))
if deleted or (storedShape and storedShape ~= shape) then return { false } end
if not storedShape then register(name, shape, limits) end
stored = stored or '-inf'
if tonumber(newest) > tonumber(stored) or tonumber(stored) > tonumber(credible) then
  redis.call('HSET', meta, 'newest', newest)
  stored = newest
end

local function dropKeys(before, most)
  local count = math.min(most, redis.call('ZCOUNT', keys, '-inf', '(' .. before))
  if count > 0 then redis.call('ZREMRANGEBYRANK', keys, 0, count - 1) end
  return count
end
local more = math.max(dropPanes(deleteBefore, ${PAGE}), dropKeys(deleteBefore, ${PAGE})) == ${PAGE}
local function paneCount() return tonumber(redis.call('HGET', meta, 'panes') or 0) end

-- Gives the name of the limit that leaves no room, if one does.
local function insert(start, field, totals)
  if paneCount() >= maxPanes and dropPanes(roomBefore, 1) == 0 then return 'maxPanes' end
  local latest = redis.call('ZSCORE', keys, field)
  if not latest and redis.call('ZCARD', keys) >= maxKeys and dropKeys(roomBefore, 1) == 0 then
    return 'maxKeys'
  end
  if not latest or tonumber(start) > tonumber(latest) then redis.call('ZADD', keys, start, field) end
  if not isListed[start] then
    local isNew = redis.call('ZADD', panes, start, start) == 1
    if not isNew and redis.call('EXISTS', paneKey(start)) == 0 then newEpoch() end
    isListed[start] = true
  end
  redis.call('HSET', paneKey(start), field, totals)
  redis.call('HINCRBY', meta, 'panes', 1)
end

local function merged(a, b)
  local count, sum, min, max = string.match(a, '(%S+) (%S+) (%S+) (%S+)')
  local count2, sum2, min2, max2 = string.match(b, '(%S+) (%S+) (%S+) (%S+)')
  if tonumber(min2) < tonumber(min) then min = min2 end
  if tonumber(max2) > tonumber(max) then max = max2 end
  return string.format('%.17g %.17g %s %s', count + count2, sum + sum2, min, max)
end

local function addBatch()
  local refused = {}
  for at = FIRST_ENTRY, #ARGV, 3 do
    local start, field, totals = ARGV[at], ARGV[at + 1], ARGV[at + 2]
    local held = redis.call('HGET', paneKey(start), field)
    if held then
      redis.call('HSET', paneKey(start), field, merged(held, totals))
    elseif tonumber(start) >= tonumber(deleteBefore) then
      local limit = insert(start, field, totals)
      if limit then refused[#refused + 1] = (at - FIRST_ENTRY) / 3 .. ':' .. limit end
    end
  end
  return table.concat(refused, ',')
end

local refused = ''
if #ARGV >= FIRST_ENTRY then
  refused = answerIn(redis.call('GET', KEYS[5]), batch)
  if not refused then
    -- A script that fails part-way is not undone, and must not be run again.
    redis.call('SET', KEYS[5], receiptOf(batch, 'interrupted'), 'EX', ${RECEIPT_SECONDS})
    refused = addBatch()
    redis.call('SET', KEYS[5], receiptOf(batch, refused), 'EX', ${RECEIPT_SECONDS})
  end
end
local keyCount = tostring(redis.call('ZCOUNT', keys, roomBefore, '+inf'))
local epoch = redis.call('HGET', meta, 'epoch')
local time = redis.call('TIME')
local now = string.format('%d', time[1] * 1000 + time[2] / 1000)
return { epoch, stored, now, keyCount, tostring(paneCount()), more and 'more', refused }`);

/**
 * One page of the panes that start in a range: all their fields, or one. Gives where to go on, the
 * start of a pane that Redis has lost, then triples of start, field and totals.
 */
export const SCAN = script(`${COMMON}
local from, to, cursor, field = unpack(ARGV)
local reply = { false, false, false }
local function give(start, name, totals)
  local size = #reply
  reply[size + 1], reply[size + 2], reply[size + 3] = start, name, totals
end

local starts = redis.call('ZRANGEBYSCORE', panes, from, '(' .. to, 'LIMIT', 0, ${PAGE})
for _, start in ipairs(starts) do
  if redis.call('EXISTS', paneKey(start)) == 0 then return { false, false, start } end
  if field then
    local totals = redis.call('HGET', paneKey(start), field)
    if totals then give(start, field, totals) end
  else
    local page = redis.call('HSCAN', paneKey(start), start == from and cursor or '0', 'COUNT', ${PAGE})
    for at = 1, #page[2], 2 do give(start, page[2][at], page[2][at + 1]) end
    if page[1] ~= '0' then
      reply[1], reply[2] = start, page[1]
      return reply
    end
  end
  if #reply > 3 * ${PAGE} or start == starts[${PAGE}] then
    reply[1], reply[2] = '(' .. start, '0'
    return reply
  end
end
return reply`);

/** Each key, and the start of its newest pane. */
export const SCAN_KEYS = scanScript(`'ZSCAN', KEYS[4]`);
