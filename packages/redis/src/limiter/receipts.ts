// Makes a script count once, however often it is sent: ioredis sends a command again when its reply
// was lost, and node-redis fails it, so that only asking again tells what became of it.
//
// Each call has a rising number. Its script stores that number and its answer as a receipt, and gives
// the stored answer to a call that is no newer. Calls that may overtake each other, as one does that
// meets NOSCRIPT, each hold a slot with a receipt of its own.
import { attempting } from '../attempts.ts';

/** Lua: `receiptOf` makes a receipt. `answerIn` gives its answer, unless the call is newer. */
export const RECEIPTS = `
local function receiptOf(call, answer) return call .. ' ' .. answer end
local function answerIn(receipt, call)
  local _, last, answered = string.find(receipt or '', '^(%d+) ')
  if answered and tonumber(answered) >= tonumber(call) then return string.sub(receipt, last + 1) end
end`;

const ATTEMPTS = 3;

export class ReceiptSlots {
  readonly #free: number[] = [];
  #slots = 0;
  #calls = 0;

  /** Makes one call. An attempt that fails is repeated, with the same slot and number. */
  async send<Result>(
    attempt: (slot: number, call: string) => Promise<Result>,
    mayRepeat: () => boolean,
  ): Promise<Result> {
    const slot = this.#free.pop() ?? this.#slots++;
    const call = String(++this.#calls);
    try {
      return await attempting(ATTEMPTS, mayRepeat, () => attempt(slot, call));
    } finally {
      this.#free.push(slot);
    }
  }
}
