// Every script does a bounded amount of work, whatever the collection holds. They know nothing of
// windows: the client works out panes and expiry, with the same code as the memory store.
//
// While a cluster's slot migrates, a script may touch only those of its KEYS that exist. So the
// client names each pane's hash, and no script comes back to a key that it may have emptied.
import { DAY } from '@tallyring/core/internal';
import { script } from '../client.ts';
import { EVICTION } from '../eviction.ts';
import { RECEIPT_MS, RECEIPTS } from '../recovery/receipts.ts';
import { scanScript } from '../scan.ts';
import { TIME_OF_NAME } from './pane-names.ts';

/** The most panes, keys or fields that one script handles. */
export const PAGE = 500;

/** A collection's keys. They share a hash tag, and so a cluster slot. */
export function collectionKeys(names: string, name: string) {
  const meta = `${names}:${encodeURIComponent(name)}`;
  const [panes, keys, writers] = [`${meta}:panes`, `${meta}:keys`, `${meta}:writers`];
  return {
    meta,
    panes,
    keys,
    /** The KEYS of a script that begins with `COMMON`. */
    with: (paneNames: string[] = []) => [
      ...[names, meta, panes, keys, writers],
      ...paneNames.map((pane) => `${meta}:pane:${pane}`),
    ],
  };
}

export type CollectionKeys = ReturnType<typeof collectionKeys>;

export function toScore(time: number): string {
  if (Number.isFinite(time)) return `${time}`;
  return time < 0 ? '-inf' : '+inf';
}

const COMMON = `
local names, meta, panes, keys, writers = unpack(KEYS, 1, 5)
local FIRST_PANE = 6
local function nameOf(paneKey) return string.match(paneKey, ':pane:([^:]+)$') end
local function panesBefore(start, date)
  local found = {}
  for _, name in ipairs(redis.call('ZRANGEBYSCORE', panes, '-inf', '(' .. (date or start), 'LIMIT', 0, ${PAGE})) do
    if name % ${DAY} == ${TIME_OF_NAME} or tonumber(name) < tonumber(start) then found[#found + 1] = name end
  end
  return table.concat(found, ' ')
end
local function countPanes() return tonumber(redis.call('HGET', meta, 'panes') or 0) end`;

const REGISTER = `${EVICTION}
-- The epoch changes whenever earlier events are gone, which is how every writer learns of it.
local function newEpoch()
  local epoch = table.concat(redis.call('TIME'), '.')
  redis.call('HSET', meta, 'epoch', epoch)
  return epoch
end

local function register(name, shape, limits)
  local latest = redis.call('ZRANGE', names, -1, -1, 'WITHSCORES')[2] or 0
  local mayHavePanes = redis.call('EXISTS', panes) == 1 or select(2, eviction())
  redis.call('ZADD', names, 'NX', latest + 1, name)
  redis.call('HSET', meta, 'shape', shape, 'limits', limits)
  local epoch = newEpoch()
  if mayHavePanes then redis.call('HSET', meta, 'evicted', epoch) end
end`;

export const NAMES = script(`return redis.call('ZRANGE', KEYS[1], 0, -1)`);

export const DESCRIBE = script(`return redis.call('HMGET', KEYS[1], 'shape', 'limits', 'epoch')`);

/** Gives the stored shape, `full`, or `deleting` and some panes that an earlier collection has left. */
export const CREATE = script(`${COMMON}${REGISTER}
local name, shape, limits, maxCollections = unpack(ARGV)
local stored = redis.call('HGET', meta, 'shape')
if stored then return { 'exists', stored } end
if redis.call('ZCARD', names) >= tonumber(maxCollections) then return { 'full' } end
local wasDeleted = redis.call('HEXISTS', meta, 'deleted') == 1
if wasDeleted and redis.call('EXISTS', panes) == 1 then return { 'deleting', panesBefore('+inf') } end
if wasDeleted then
  redis.call('PERSIST', meta)
  redis.call('PERSIST', writers)
end
register(name, shape, limits)
if wasDeleted then redis.call('HDEL', meta, 'deleted', 'panes') end
return { 'created', shape }`);

export const SET_LIMITS = script(`
if redis.call('HEXISTS', KEYS[1], 'shape') == 1 then redis.call('HSET', KEYS[1], 'limits', ARGV[1]) end
return {}`);

/**
 * Leaves a tombstone, so that a writer can tell a deletion from a loss. It keeps the receipts, or
 * writers would send their batches again to a new collection of that name. `token` marks this call's
 * own, so that a repeat gives the same answer and spares a collection that was created since.
 * Gives whether this call deleted it, and some of the panes that remain.
 */
export const DELETE = script(`${COMMON}
local name, token, isRepeat = ARGV[1], ARGV[2], ARGV[3] == 'true'
if not isRepeat and redis.call('HEXISTS', meta, 'shape') == 1 then
  redis.call('ZREM', names, name)
  redis.call('UNLINK', keys)
  redis.call('HSET', meta, 'deleted', token)
  redis.call('HDEL', meta, 'shape', 'limits', 'newest', 'epoch')
end
local deletedBy = redis.call('HGET', meta, 'deleted')
if not deletedBy then return { false, '' } end
local remaining = panesBefore('+inf')
if remaining == '' then
  redis.call('PEXPIRE', meta, ${RECEIPT_MS})
  redis.call('PEXPIRE', writers, ${RECEIPT_MS})
end
return { deletedBy == token and 'deleted', remaining }`);

/**
 * Deletes the given panes, in order, until no more than `room` fields are left in all, and some of
 * the keys that have no pane from `keysBefore` on. It does nothing in a later epoch than the caller's,
 * which is empty for a collection that was deleted. UNLINK frees a large hash on another thread.
 */
export const DROP = script(`${COMMON}
local epoch, keysBefore, room = ARGV[1], ARGV[2], tonumber(ARGV[3])
if (redis.call('HGET', meta, 'epoch') or '') ~= epoch then return {} end
local count = countPanes()
for at = FIRST_PANE, #KEYS do
  if room and count <= room then break end
  local size = redis.call('HLEN', KEYS[at])
  redis.call('UNLINK', KEYS[at])
  redis.call('ZREM', panes, nameOf(KEYS[at]))
  if size > 0 then count = redis.call('HINCRBY', meta, 'panes', -size) end
end
local expired = math.min(${PAGE}, redis.call('ZCOUNT', keys, '-inf', '(' .. keysBefore))
if expired > 0 then redis.call('ZREMRANGEBYRANK', keys, 0, expired - 1) end
return {}`);

/** The writers that each reply tells of, besides those that were asked about. */
const LATEST_WRITERS = 16;

/**
 * Shares the newest event time, and adds a batch if there is one. The batch is added only if the
 * writer's receipt is from `after` up to before `through`, so it counts once, and in its turn.
 * sync.ts names the arguments and the reply, which has no epoch if the collection was deleted.
 */
export const SYNC = script(`${COMMON}${REGISTER}${RECEIPTS}
local name, shape, limits, newest, credible = unpack(ARGV, 1, 5)
local deleteBefore, deleteDate, roomBefore, roomDate, openFrom = unpack(ARGV, 6, 10)
local maxKeys, maxPanes = tonumber(ARGV[11]), tonumber(ARGV[12])
local writer, watched, isEnding, after, through = unpack(ARGV, 13, 17)
local FIRST_START = 18
local FIRST_ENTRY = FIRST_START + #KEYS - FIRST_PANE + 1

local storedShape, stored, deleted = unpack(redis.call('HMGET', meta, 'shape', 'newest', 'deleted'))
local receipt = redis.call('HGET', meta, receiptField(writer))
if deleted or (storedShape and storedShape ~= shape) then return { false, receipt } end
if not storedShape then register(name, shape, limits) end
stored = stored or '-inf'
if tonumber(newest) > tonumber(stored) or tonumber(stored) > tonumber(credible) then
  redis.call('HSET', meta, 'newest', newest)
  stored = newest
end

local paneAt = {}
for at = FIRST_PANE, #KEYS do
  local start = ARGV[FIRST_START + at - FIRST_PANE]
  if tonumber(start) >= tonumber(deleteBefore) then
    paneAt[start] = { key = KEYS[at], size = redis.call('HLEN', KEYS[at]) }
  end
end
local count = countPanes()
local openKeys = redis.call('ZCOUNT', keys, openFrom, '+inf')

-- The most fields that leave room for the batch, if there are more and some can go.
local function roomNeeded()
  if count + (#ARGV - FIRST_ENTRY + 1) / 3 <= maxPanes or panesBefore(roomBefore, roomDate) == '' then return end
  local room = maxPanes
  for at = FIRST_ENTRY, #ARGV, 3 do
    local pane = paneAt[ARGV[at]]
    if pane then room = room - 1 + redis.call('HEXISTS', pane.key, ARGV[at + 1]) end
  end
  return count > room and room
end

-- Gives the name of the limit that leaves no room, if one does.
local function insert(pane, start, field, totals)
  if pane.size >= maxKeys then return 'maxKeys' end
  if count >= maxPanes then return 'maxPanes' end
  local latest = tonumber(redis.call('ZSCORE', keys, field) or '-inf')
  if tonumber(start) >= tonumber(openFrom) and latest < tonumber(openFrom) then
    if openKeys >= maxKeys then return 'maxKeys' end
    openKeys = openKeys + 1
  end
  if tonumber(start) > latest then redis.call('ZADD', keys, start, field) end
  if not pane.isListed then
    local paneName = nameOf(pane.key)
    if redis.call('ZADD', panes, paneName, paneName) == 0 and pane.size == 0 then newEpoch() end
    pane.isListed = true
  end
  redis.call('HSET', pane.key, field, totals)
  pane.size = pane.size + 1
  count = redis.call('HINCRBY', meta, 'panes', 1)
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
    local field, totals = ARGV[at + 1], ARGV[at + 2]
    local pane = totals ~= '' and paneAt[ARGV[at]]
    local held = pane and redis.call('HGET', pane.key, field)
    if held then
      redis.call('HSET', pane.key, field, merged(held, totals))
    elseif pane then
      local limit = insert(pane, ARGV[at], field, totals)
      if limit then refused[#refused + 1] = (at - FIRST_ENTRY) / 3 .. ':' .. limit end
    end
  end
  return table.concat(refused, ',')
end

local isInTurn = numberIn(receipt) >= tonumber(after) and numberIn(receipt) < tonumber(through)
local room = isInTurn and roomNeeded()
if isInTurn and not room then
  -- A script that fails part-way is not undone, and must not be run again.
  storeReceipt(meta, writers, writer, through .. ' interrupted')
  receipt = through .. ' ' .. addBatch()
  redis.call('HSET', meta, receiptField(writer), receipt)
elseif isEnding == 'true' and receipt and numberIn(receipt) == tonumber(after) then
  redis.pcall('HSET', meta, receiptField(writer), after .. ' ended')
end

local expired = room and panesBefore(roomBefore, roomDate) or panesBefore(deleteBefore, deleteDate)
local hasExpired = expired ~= '' or redis.call('ZCOUNT', keys, '-inf', '(' .. deleteBefore) > 0
local epoch, evicted = unpack(redis.call('HMGET', meta, 'epoch', 'evicted'))
-- A rollback takes a writer out of both keys. If only its receipt has gone, that was deleted.
if not receipt and after ~= '0' and redis.call('ZSCORE', writers, writer) then evicted = epoch end
local keyCount = redis.call('ZCOUNT', keys, roomBefore, '+inf')
local reply = {
  epoch, evicted, stored, now, tostring(keyCount), tostring(count),
  hasExpired and expired, room and tostring(room) or false, receipt,
}

local others = redis.call('ZRANGE', writers, -${LATEST_WRITERS}, -1)
for other in string.gmatch(watched, '%S+') do others[#others + 1] = other end
local isGiven = { [writer] = true }
for _, other in ipairs(others) do
  if not isGiven[other] then
    isGiven[other] = true
    reply[#reply + 1] = other
    reply[#reply + 1] = redis.call('HGET', meta, receiptField(other))
  end
end
return reply`);

/** A page of the panes in a range of scores. */
export const LIST_PANES = script(
  `return redis.call('ZRANGEBYSCORE', KEYS[1], ARGV[1], '(' .. ARGV[2], 'LIMIT', 0, ${PAGE})`,
);

/**
 * A page of the given panes: all their fields, or one. Gives how many panes it has finished, the
 * cursor within the next, the name of a pane that Redis has lost, then triples of name, field and totals.
 */
export const SCAN = script(`${COMMON}
local cursor, field = unpack(ARGV)
local reply = { '0', '0', false }
local function give(pane, name, totals)
  local size = #reply
  reply[size + 1], reply[size + 2], reply[size + 3] = pane, name, totals
end

for at = FIRST_PANE, #KEYS do
  local pane = nameOf(KEYS[at])
  if redis.call('EXISTS', KEYS[at]) == 0 then
    if redis.call('ZSCORE', panes, pane) then return { '0', '0', pane } end
  elseif field then
    local totals = redis.call('HGET', KEYS[at], field)
    if totals then give(pane, field, totals) end
  else
    local page = redis.call('HSCAN', KEYS[at], at == FIRST_PANE and cursor or '0', 'COUNT', ${PAGE})
    for index = 1, #page[2], 2 do give(pane, page[2][index], page[2][index + 1]) end
    reply[2] = page[1]
    if page[1] ~= '0' then break end
  end
  reply[1] = tostring(at - FIRST_PANE + 1)
  if #reply > 3 * ${PAGE} then break end
end
return reply`);

/** Each key, and the start of its newest pane. */
export const SCAN_KEYS = scanScript(`'ZSCAN', KEYS[1]`);
