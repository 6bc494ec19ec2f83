import { type Script, script } from '../client.ts';
import { EVICTION } from '../eviction.ts';
import { RECEIPTS } from './receipts.ts';

/**
 * `lua` defines `apply(entry, number)`, and `answer(question, number)`, which gives the reply's
 * list. It has the store's own argument as `setting`. KEYS[2] and KEYS[3] are the receipts and writers.
 * A read has only the keys that it needs.
 */
export function journalScript(lua: string): Script {
  return script(`${EVICTION}${RECEIPTS}
local writer, after, from, setting, question = ARGV[1], ARGV[2] + 0, ARGV[3] + 0, ARGV[4], ARGV[5]
local FIRST_ENTRY = 7
${lua}
local stored = KEYS[2] and redis.call('HGET', KEYS[2], receiptField(writer))
local receipt, through = numberIn(stored), ARGV[6]
if receipt < after then
  return { string.format('%d', receipt), not stored and select(2, eviction()) and 'evicted' or 'behind' }
end
if receipt < tonumber(through) then
  -- First, because a script that fails part-way is not undone.
  storeReceipt(KEYS[2], KEYS[3], writer, through .. ' ')
  for at = FIRST_ENTRY + math.max(0, receipt - from), #ARGV do
    if ARGV[at] ~= '' then apply(ARGV[at], from + at - FIRST_ENTRY + 1) end
  end
  receipt = tonumber(through)
end
return { string.format('%d', receipt), false, unpack(question ~= '' and answer(question, through) or {}) }`);
}
