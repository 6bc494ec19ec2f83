// Decides a batch of calls in one step, on Redis's clock. docs/formats.md describes the keys.
//
// KEYS   the receipt, the key counts, the processes and the mark of sharing; for each call its history
//        in each policy and, if sharing, those of its shared allowance; then marks of resets; then
//        earlier receipts that are no longer needed
// ARGV   the batch's number, its deadline, the settings, and JSON of the number of calls, whether the
//        shared allowances are given, and each call that is not of cost 1 under the limiter's limits:
//          [index, cost, spend, limit of each policy]
//          [index, RESET, place of its mark]
//          [index, CORRECT, place of its mark, stamp, 1 if on the shared allowance, then triples of
//           a policy, a slice and a change of cost]
//        and last the batch's number of each of those earlier receipts
// Reply  the head; for each history its use and reset; then pairs of a history's index and its wait,
//        or of minus a call's number and 0 if it had no room. Past the deadline, it is only the time.
//        If the shared allowances are needed and not given, it is the time and a 0.
//
// Each call of a function costs Lua about a tenth of a decision, so the usual case makes few.
import { MAX_USED, SLICES } from '@tallyring/limit/internal';
import { script } from '../client.ts';
import { RECEIPTS } from './receipts.ts';

/** In the place of a call's cost. */
export const RESET = -1;
export const CORRECT = -2;

/** The places in a reply's head. `stamp` is the microsecond of the decisions, even in a repeated reply. */
export const HEAD = { time: 0, keys: 1, msUntilRoom: 2, processes: 3, sharing: 4, stamp: 5 };
export const REPLY_HEAD = 6;
export const OWN_KEYS = 4;

/** A process that has sent nothing for this long has ended. */
export const PRESENCE_MS = 60_000;
const MAX_PROCESSES = 1024;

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

local settings, calls, sharing, unusual, spent = cjson.decode(ARGV[3]), unpack(cjson.decode(ARGV[4]))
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

local needsSharing = settings.shares and (keys + calls > settings.maxKeys
  or (stored[4] and tonumber(stored[4]) >= slices[longest] - SLICES))
if needsSharing and not sharing and calls > 0 then return { now, 0 } end

-- Each process is 8 bytes of its own choice, and when it was last noted.
local processes = stored[3] or ''
local ownPlace = string.find(processes, settings.id, 1, true)
if not ownPlace or read('>I6', processes, ownPlace + 8) < now - ${PRESENCE_MS / 6} then
  local present = { settings.id .. pack('>I6', math.floor(now)) }
  for at = 1, math.min(#processes - 13, 14 * ${MAX_PROCESSES - 1}), 14 do
    if at ~= ownPlace and read('>I6', processes, at + 8) > now - ${PRESENCE_MS} then
      present[#present + 1] = sub(processes, at, at + 13)
    end
  end
  processes = table.concat(present)
  redis.call('SET', KEYS[3], processes, 'PX', '${PRESENCE_MS}')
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

local written = {}
local function held(at)
  local value = written[KEYS[at]]
  if value == nil then return stored[at] end
  return value
end

local function write(at, value, lifetime)
  written[KEYS[at]] = value
  if value then redis.call('SET', KEYS[at], value, 'PX', lifetime) else redis.call('DEL', KEYS[at]) end
end

-- The newest slice of the history in that policy, unless all its cost has come back.
local function newestOf(first, policy)
  local history = held(first + policy)
  if not history or #history < HEAD_BYTES or #history % ITEM_BYTES ~= 0 then return nil end
  local newest = read(HEAD, history)
  if newest >= slices[policy] - SLICES then return newest end
end

local function isInUse(first)
  for policy = 1, policies do
    if newestOf(first, policy) then return true end
  end
end

local function noteWrite(isShared, before, after)
  if isShared then write(4, slices[longest], lifetimes[longest])
  elseif before ~= after then
    if before then countKey(before, -1) end
    if after then countKey(after, 1) end
  end
end

-- Applies a correction to the histories after 'from', and writes the results after 'to'.
local function correct(from, to, args, refunds)
  local drafts, expiries = {}, {}
  for policy = 1, policies do
    local costs, last = {}, math.max(slices[policy], newestOf(from, policy) or 0)
    if newestOf(from, policy) then
      local history = held(from + policy)
      local newest, _, newestCost, _, first = read(HEAD, history)
      costs[newest] = newestCost
      for at = first, #history - 1, ITEM_BYTES do
        local tag, cost = read(ITEM, history, at)
        costs[newest - (newest - tag) % 256] = cost
      end
    end
    for at = 6, #args, 3 do
      local slice, change = math.min(args[at + 1], last), args[at + 2]
      if args[at] == policy and (change > 0 or refunds) then costs[slice] = (costs[slice] or 0) + change end
    end
    local items, used, oldest, newest, newestCost = '', 0, nil, nil, nil
    for slice = last - SLICES, last do
      local cost = math.min(costs[slice] or 0, ${MAX_USED} - used)
      if cost > 0 then
        if newest then items = items .. pack(ITEM, newest % 256, newestCost) end
        oldest, newest, newestCost, used = oldest or slice, slice, cost, used + cost
      end
    end
    if newest then
      drafts[policy] = pack(HEAD, newest, newest - oldest, newestCost, used) .. items
      expiries[policy] = string.format('%d', msUntilBack(newest, policy) + 1)
    end
  end
  -- Only now, because policies of one window have one history.
  for policy = 1, policies do write(to + policy, drafts[policy] or false, expiries[policy]) end
end

local stamp = time[1] * 1000000 + time[2]
local reply = { now, 0, msUntilBack(earliest, longest), #processes / 14, needsSharing and 1 or 0, stamp }
local size, waits, drafts, expiries, nextUnusual = ${REPLY_HEAD}, {}, {}, {}, 1
local stride = sharing and 2 * policies or policies
for index = 0, calls - 1 do
  local args, own = unusual[nextUnusual], ${OWN_KEYS} + index * stride
  if args and args[1] == index then nextUnusual = nextUnusual + 1 else args = usual end
  local cost, spend = args[2], args[3]
  -- A key that is not in use begins with what its shared allowance holds, since it may have used that.
  local from, to = own, own
  if sharing and not isInUse(own) then
    from = own + policies
    if keys >= settings.maxKeys then to = from end
  end

  if cost < 0 then
    local mark, before = args[3], newestOf(own, longest)
    if cost == ${RESET} then
      -- The mark voids the refunds of earlier calls, which would otherwise leave the cost of later ones.
      if isInUse(own) then write(mark, string.format('%d', stamp + index), lifetimes[longest]) end
      for policy = 1, policies do write(own + policy, false) end
      noteWrite(false, before, nil)
    elseif args[5] == 1 then
      if sharing then correct(own + policies, own + policies, args, true) end
    else
      correct(from, to, args, from == own and args[4] >= tonumber(held(mark) or 0))
      noteWrite(to ~= own, before, newestOf(own, longest))
    end
    for _ = 1, 2 * policies do size = size + 1; reply[size] = 0 end
  else
    local fits, before, after = true, nil, nil
    for policy = 1, policies do
      local history, slice, limit = written[KEYS[from + policy]], slices[policy], args[3 + policy]
      if history == nil then history = stored[from + policy] end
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
      if policy == longest then before, after = from == own and newest or nil, slice end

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
          waits[#waits + 1] = index * policies + policy - 1
          waits[#waits + 1] = msUntilBack((seek(history, newest, at, 0, used + cost - limit)), policy)
        end
      elseif spend > 0 then
        local added = used + spend > ${MAX_USED} and ${MAX_USED} - used or spend
        local sliceCost = newest == slice and newestCost + added or added
        local draft = pack(HEAD, slice, slice - oldest, sliceCost, used + added)
        if newest and at < #history then draft = draft .. sub(history, at) end
        if newest and newest < slice then draft = draft .. pack(ITEM, newest % 256, newestCost) end
        drafts[policy] = draft
        -- In the same slice, the length and the expiry stay as they are, and SETRANGE costs half of SET.
        if newest == slice and #draft == #history and from == to then expiries[policy] = false end
      end
    end

    local lacksRoom = fits and cost > 0 and not before and keys >= settings.maxKeys and not sharing
    if lacksRoom or (fits and cost > 0 and to ~= own) or (not fits and from ~= own and isInUse(from)) then
      waits[#waits + 1] = -index - 1
      waits[#waits + 1] = 0
    end
    if fits and spend > 0 and not lacksRoom then
      if before ~= after then noteWrite(to ~= own, before, after) end
      for policy = 1, policies do
        local key = KEYS[to + policy]
        written[key] = drafts[policy]
        if expiries[policy] then redis.call('SET', key, drafts[policy], 'PX', expiries[policy])
        else redis.call('SETRANGE', key, '0', drafts[policy]) end
      end
    end
  end
end
reply[2] = keys
for index = 1, #waits do reply[size + index] = waits[index] end

if countsChanged then redis.call('SET', KEYS[2], cmsgpack.pack(counts), 'PX', lifetimes[longest]) end

-- A receipt lasts as long as its batch's cost, to be read after any outage, until it is no longer needed.
local brief = string.format('%d', settings.receiptMs + math.max(0, ARGV[2] - now))
for index, batch in ipairs(spent) do
  local at = #KEYS - #spent + index
  if stored[at] and not answerIn(stored[at], batch + 1) then
    redis.call('SET', KEYS[at], stored[at], 'PX', brief)
  end
end
local lifetime = next(written) and tonumber(lifetimes[longest]) > tonumber(brief) and lifetimes[longest] or brief
-- Even an empty batch writes this, so a Redis that is full or read-only fails it like any other.
redis.call('SET', KEYS[1], receiptOf(ARGV[1], cmsgpack.pack(reply)), 'PX', lifetime)
return reply`);
