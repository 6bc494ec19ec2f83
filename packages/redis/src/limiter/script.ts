// Decides a batch of calls in one step, on Redis's clock. docs/formats.md describes the keys.
//
// KEYS   the receipt, the key counts, then for each call its history in each policy
// ARGV   the batch's number, its deadline, the settings, and the calls that are not of cost 1 under
//        the limiter's own limits. Those are JSON: [index, cost, spend, limit of each policy]
// Reply  the time, the keys in use and the wait until one expires; for each history its use and
//        reset; then pairs of a history's index and its wait. Past the deadline: only the time.
//
// Each call of a function costs Lua about a tenth of a decision, so the usual case makes few.
import { SLICES } from '@tallyring/limit/internal';
import { script } from '../client.ts';
import { RECEIPTS } from '../receipts.ts';

/** In the place of a call's cost. */
export const RESET = -1;
/** In the place of the wait of a call's first history: `maxKeys` left no room for its key. */
export const NO_ROOM = -1;
export const REPLY_HEAD = 3;

export const DECIDE = script(`${RECEIPTS}
local KEYS, redis, pack, read, sub = KEYS, redis, struct.pack, struct.unpack, string.sub
local SLICES, HEAD, HEAD_BYTES, ITEM, ITEM_BYTES = ${SLICES}, '>I6BI4I4', 15, '>BI4', 5
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000
local stored = redis.call('MGET', unpack(KEYS))

-- A batch that is sent again gets its first answer, and one that nobody waits for counts nothing.
local answer = answerIn(stored[1], ARGV[1])
if answer then
  local reply = cmsgpack.unpack(answer)
  reply[1] = now
  return reply
end
if now > tonumber(ARGV[2]) then return { now } end

local settings, unusual = cjson.decode(ARGV[3]), cjson.decode(ARGV[4])
local windows, longest, usual = settings.windows, settings.longest, settings.usual
local policies = #windows

local function msUntilBack(slice, policy)
  local ms = ((slice + SLICES + 1) * windows[policy] - now * SLICES) / SLICES
  return ms + -ms % 1
end

local slices, lifetimes = {}, {}
for policy = 1, policies do
  slices[policy] = math.floor(now * SLICES / windows[policy])
  lifetimes[policy] = string.format('%d', msUntilBack(slices[policy], policy) + 1)
end

-- How many keys were last admitted in each slice of the longest window.
local counts, keys, countsChanged = stored[2] and cmsgpack.unpack(stored[2]) or {}, 0, false
local earliest = slices[longest]
for slice, count in pairs(counts) do
  if slice < slices[longest] - SLICES or count < 1 then counts[slice] = nil
  else
    keys = keys + count
    if slice < earliest then earliest = slice end
  end
end

local function countKey(slice, change)
  if change < 0 and (counts[slice] or 0) < 1 then return end
  counts[slice], keys, countsChanged = (counts[slice] or 0) + change, keys + change, true
end

-- Goes through the items from 'at' while they are older than 'from', or less than 'cost' is passed.
-- Gives the slice at which it stopped, the cost before it, and its place.
local function seek(history, newest, at, from, cost)
  local passed = 0
  while at < #history do
    local tag, itemCost = read(ITEM, history, at)
    local slice = newest - (newest - tag) % 256
    if slice >= from and passed + itemCost >= cost then return slice, passed, at end
    passed, at = passed + itemCost, at + ITEM_BYTES
  end
  return newest, passed, at
end

local reply, size, waits = { now, 0, msUntilBack(earliest, longest) }, ${REPLY_HEAD}, {}
local written, drafts, expiries, nextUnusual = {}, {}, {}, 1
for index = 0, (#KEYS - 2) / policies - 1 do
  local args, first = unusual[nextUnusual], 2 + index * policies
  if args and args[1] == index then nextUnusual = nextUnusual + 1 else args = usual end
  local cost, spend, fits, before, after = args[2], args[3], true, nil, nil

  for policy = 1, policies do
    local history, slice, limit = written[KEYS[first + policy]], slices[policy], args[3 + policy]
    if history == nil then history = stored[first + policy] end
    local newest, oldest, newestCost, used, at = nil, slice, 0, 0, nil
    expiries[policy] = lifetimes[policy]
    if history and #history >= HEAD_BYTES and #history % ITEM_BYTES == 0 then
      newest, oldest, newestCost, used, at = read(HEAD, history)
      oldest = newest - oldest
      if newest < slice - SLICES then
        newest, oldest, used = nil, slice, 0
      elseif oldest < slice - SLICES then
        local expired
        oldest, expired, at = seek(history, newest, at, slice - SLICES, 0)
        used = used - expired
      elseif newest > slice then
        -- Redis's clock has stepped back.
        slice, expiries[policy] = newest, string.format('%d', msUntilBack(newest, policy) + 1)
      end
    end
    if policy == longest then before, after = newest, slice end

    local resetMs = 0
    if used > limit and limit > 0 then
      resetMs = msUntilBack((seek(history, newest, at, 0, used - limit + 1)), policy)
    elseif (used > 0 and limit > 0) or (spend > 0 and cost <= limit) then
      resetMs = msUntilBack(oldest, policy)
    end
    reply[size + 1], reply[size + 2], size = used, resetMs, size + 2

    if used + cost > limit then
      fits = false
      if cost <= limit then
        waits[#waits + 1] = first + policy - 3
        waits[#waits + 1] = msUntilBack((seek(history, newest, at, 0, used + cost - limit)), policy)
      end
    elseif spend > 0 then
      local sliceCost = newest == slice and newestCost + spend or spend
      local draft = pack(HEAD, slice, slice - oldest, sliceCost, used + spend)
      if newest and at < #history then draft = draft .. sub(history, at) end
      if newest and newest < slice then draft = draft .. pack(ITEM, newest % 256, newestCost) end
      drafts[policy] = draft
      -- In the same slice, the length and the expiry stay as they are, and SETRANGE costs half of SET.
      if newest == slice and #draft == #history then expiries[policy] = false end
    end
  end

  if cost == ${RESET} then
    if before then countKey(before, -1) end
    for policy = 1, policies do written[KEYS[first + policy]] = false end
    redis.call('DEL', unpack(KEYS, first + 1, first + policies))
  elseif fits and not before and cost > 0 and keys >= settings.maxKeys then
    waits[#waits + 1] = first - 2
    waits[#waits + 1] = ${NO_ROOM}
  elseif fits and spend > 0 then
    if before ~= after then
      if before then countKey(before, -1) end
      countKey(after, 1)
    end
    for policy = 1, policies do
      local key = KEYS[first + policy]
      written[key] = drafts[policy]
      if expiries[policy] then redis.call('SET', key, drafts[policy], 'PX', expiries[policy])
      else redis.call('SETRANGE', key, '0', drafts[policy]) end
    end
  end
end
reply[2] = keys
for index = 1, #waits do reply[size + index] = waits[index] end

if countsChanged then redis.call('SET', KEYS[2], cmsgpack.pack(counts), 'PX', lifetimes[longest]) end
-- Even an empty batch writes this, so a Redis that is full or read-only fails it like any other.
redis.call('SET', KEYS[1], receiptOf(ARGV[1], cmsgpack.pack(reply)), 'PX', settings.receiptMs)
return reply`);
