// A writer numbers what it sends, and Redis stores the latest number that it has applied as that
// writer's receipt. So a repeat is ignored, and a receipt that is behind shows that Redis has gone
// back to a save or a replica. Receipts have no expiry, or a volatile policy could evict them.
import { DAY } from '@tallyring/core/internal';

/** How long a receipt outlasts its writer's last write. */
export const RECEIPT_MS = 30 * DAY;

/**
 * Lua. A receipt is a field of the hash `receipts`: a number, a space and a note. The sorted set
 * `writers` has the time of each, by which a write deletes a few that are too old.
 */
export const RECEIPTS = `
local time = redis.call('TIME')
local now = string.format('%d', time[1] * 1000 + time[2] / 1000)
local function receiptField(writer) return 'receipt:' .. writer end
local function numberIn(receipt) return tonumber(string.match(receipt or '0', '^%d+')) end
local function storeReceipt(receipts, writers, writer, receipt)
  if redis.call('ZADD', writers, now, writer) == 1 then
    for _, old in ipairs(redis.call('ZRANGEBYSCORE', writers, 0, now - ${RECEIPT_MS}, 'LIMIT', 0, 8)) do
      redis.call('HDEL', receipts, receiptField(old))
      redis.call('ZREM', writers, old)
    end
  end
  redis.call('HSET', receipts, receiptField(writer), receipt)
end`;

export function parseReceipt(receipt = '0 '): { number: number; note: string } {
  const space = receipt.indexOf(' ');
  return { number: Number(receipt.slice(0, space)), note: receipt.slice(space + 1) };
}
