// For a store whose every write is a round trip of its own. Writes are numbered and pipelined, and
// Redis applies one only after the one before. If its receipt is behind, because a call was
// overtaken or failed or because Redis has gone back, the journal sends what Redis lacks, in order.
import { randomUUID } from 'node:crypto';
import { type RunScript, type Script, script } from '../client.ts';
import { EVICTION, POLICY_NEEDED } from '../eviction.ts';
import { isFinal } from '../retry.ts';
import { type Batch, CHECK_MS, KeptBatches } from './kept-batches.ts';
import { RECEIPTS } from './receipts.ts';
import { BackgroundTimer } from './timer.ts';

const BATCH = 500;
const ATTEMPTS = 3;
/** Takes the place of an entry that is not to be sent again. */
const BLANK = '';

/**
 * `lua` defines `apply(entry, number)`, and `answer(question, number)`, which gives the reply's
 * list. It has the store's own argument as `setting`. KEYS[2] and KEYS[3] are the receipts and writers.
 */
export function journalScript(lua: string): Script {
  return script(`${EVICTION}${RECEIPTS}
local writer, after, from, setting, question = ARGV[1], ARGV[2] + 0, ARGV[3] + 0, ARGV[4], ARGV[5]
local FIRST_ENTRY = 7
${lua}
local stored = redis.call('HGET', KEYS[2], receiptField(writer))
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

type Answer = (string | undefined)[];

export interface JournalOptions {
  run: RunScript;
  script: Script;
  /** The store's hash. */
  key: string;
  /** Further keys of this writer's own. */
  moreKeys?(writer: string): string[];
  setting(): string;
  report(error: Error): void;
  /** Redis has gone back, and `lost` of this writer's entries cannot be sent again. */
  onRollback(lost: number, isEvicted: boolean): void;
}

const NO_BATCH: Batch = { from: 0, through: 0, args: [] };

export class Journal {
  readonly #options: JournalOptions;
  readonly #writer = randomUUID();
  readonly #keys: string[];
  readonly #kept = new KeptBatches();
  readonly #timer = new BackgroundTimer(() => this.#check());
  /** The entries after number `#sealed`, which are not among the kept batches yet. */
  readonly #recent: string[] = [];
  #sealed = 0;
  /** The numbers whose calls are under way, lowest first. */
  readonly #open = new Set<number>();
  /** The highest receipt that Redis has shown since it last went back. */
  #confirmed = 0;
  #catchingUp: Promise<void> | undefined;

  constructor(options: JournalOptions) {
    const { key, moreKeys } = options;
    this.#options = options;
    this.#keys = [key, `${key}:receipts`, `${key}:writers`, ...(moreKeys?.(this.#writer) ?? [])];
  }

  get waiting(): number {
    return this.#open.size;
  }

  /** Applies `entry` once, and answers `question`. `toKeep` gives the entry as it is to be sent again. */
  async write(entry: string, question: string, toKeep: (answer: Answer) => string | undefined) {
    const through = this.#sealed + this.#recent.push(entry);
    const batch = { from: through - 1, through, args: [entry] };
    let kept: string | undefined;
    this.#open.add(through);
    try {
      for (let attempts = 1; ; attempts++) {
        try {
          const answer = await this.#call(() => batch.from, batch, question);
          kept = toKeep(answer);
          return answer;
        } catch (error) {
          if (attempts === ATTEMPTS || isFinal(error as Error)) throw error;
        }
      }
    } finally {
      // The caller of a write that failed may make it again.
      this.#recent[batch.from - this.#sealed] = kept ?? BLANK;
      this.#open.delete(through);
      if (through % BATCH === 0) this.#seal();
      this.#timer.within(CHECK_MS.least);
    }
  }

  /** Answers `question` once Redis has all that it had confirmed. */
  read(question: string): Promise<Answer> {
    return this.#call(() => this.#confirmed, NO_BATCH, question);
  }

  async #call(after: () => number, batch: Batch, question: string): Promise<Answer> {
    for (;;) {
      const [receipt, trouble, ...answer] = await this.#send(after(), batch, question);
      if (trouble === undefined) {
        this.#confirmed = Math.max(this.#confirmed, Number(receipt));
        return answer;
      }
      await this.#catchUp();
    }
  }

  #send(after: number, { from, through, args }: Batch, question = ''): Promise<Answer> {
    const { run, script, setting } = this.#options;
    const head = [this.#writer, `${after}`, `${from}`, setting(), question, `${through}`];
    // The first write brings the script, so that none behind it meets NOSCRIPT after a `quit`.
    return run(script, this.#keys, [...head, ...args], { sendsSource: through === 1 });
  }

  #catchUp(): Promise<void> {
    this.#catchingUp ??= this.#sendMissing().finally(() => {
      this.#catchingUp = undefined;
    });
    return this.#catchingUp;
  }

  async #sendMissing(): Promise<void> {
    const target = this.#sealed + this.#recent.length;
    for (let [after, batch] = [this.#confirmed, NO_BATCH]; ; batch = this.#batchAfter(after)) {
      const [text, trouble] = await this.#send(after, batch);
      const receipt = Number(text);
      if (trouble) this.#rollBack(receipt, trouble === 'evicted');
      this.#confirmed = Math.max(this.#confirmed, receipt);
      if (receipt >= target) return;
      after = receipt;
    }
  }

  #batchAfter(receipt: number): Batch {
    const from = Math.max(receipt, this.#sealed);
    const args = this.#recent.slice(from - this.#sealed, from - this.#sealed + BATCH);
    return this.#kept.after(receipt) ?? { from, through: from + args.length, args };
  }

  #rollBack(receipt: number, isEvicted: boolean): void {
    const confirmed = this.#confirmed;
    this.#confirmed = receipt;
    const isForgotten = receipt === 0 && this.#kept.hasOutlivedReceipt;
    // The entries may have outlasted their receipt, and would count twice.
    if (isEvicted || isForgotten) {
      this.#seal();
      this.#kept.clear();
    }
    const lost = this.#kept.countLost(receipt, confirmed, this.#sealed);
    if (isForgotten) return;
    const { key, report, onRollback } = this.#options;
    onRollback(lost, isEvicted);
    const resent = Math.max(0, confirmed - receipt - lost);
    const message = isEvicted
      ? `Redis has evicted keys, and ${key} may lack ${lost} writes of this process; ${POLICY_NEEDED}`
      : `Redis has gone back to an earlier state of ${key}. This process sends ${resent} writes again, and ${lost} are lost; one that has ended cannot send any`;
    report(new Error(message));
  }

  /** Moves the entries whose calls have ended to the kept batches. */
  #seal(): void {
    const [firstOpen = Infinity] = this.#open;
    const ended = this.#recent.splice(0, firstOpen - 1 - this.#sealed);
    for (let at = 0; at < ended.length; at += BATCH) {
      const args = ended.slice(at, at + BATCH);
      this.#kept.add({ from: this.#sealed, through: this.#sealed + args.length, args });
      this.#sealed += args.length;
    }
  }

  async #check(): Promise<void> {
    this.#seal();
    // A failure is the next call's to report.
    await this.#catchUp().then(
      () => this.#kept.expire(),
      () => {},
    );
    this.#timer.within(this.#kept.checkDelay);
  }
}
