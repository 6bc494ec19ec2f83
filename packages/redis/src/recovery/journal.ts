// For a store whose every write is a round trip of its own. Writes are numbered and pipelined, and
// Redis applies one only after the one before. If its receipt is behind, because a call was
// overtaken or failed or because Redis has gone back, the journal sends what Redis lacks, in order.
import { randomUUID } from 'node:crypto';
import { attempting } from '../attempts.ts';
import {
  clientState,
  type RedisClient,
  type RunScript,
  type Script,
  scriptRunner,
} from '../client.ts';
import { POLICY_NEEDED } from '../eviction.ts';
import { isFinal, isMigrating, waitingForMigration } from '../retry.ts';
import { type Batch, CHECK_MS, KeptBatches } from './kept-batches.ts';
import { BackgroundTimer } from './timer.ts';

const BATCH = 500;
const ATTEMPTS = 3;
/** Takes the place of an entry that is not to be sent again. */
const BLANK = '';

/** A call has already waited for a migration. */
const mayRepeat = (error: Error) => !isFinal(error) && !isMigrating(error);

type Answer = (string | undefined)[];

/** What a journal writes to. */
interface Target {
  client: RedisClient;
  /** From `journalScript`. */
  script: Script;
  /** The store's hash. */
  key: string;
  /** A further key that writes need. */
  keyOfWriter?(writer: string): string;
  /** Others wait for this writer after a rollback, so it looks as often when it has long been idle. */
  isAwaited?: boolean;
}

/** One of the instances that share a journal. The latest to write is told of a rollback. */
export interface Caller {
  setting(): string;
  report(error: Error): void;
  /** This many entries are lost, and cannot be sent again. */
  onLost?(entries: number): void;
}

const NO_BATCH: Batch = { from: 0, through: 0, args: [] };

/** Those that keep entries, by client and key. An app may make an instance for each request. */
const active = new WeakMap<RedisClient, Map<string, Journal>>();

export function openJournal(target: Target, caller: Caller): Journal {
  return active.get(target.client)?.get(target.key) ?? new Journal(target, caller);
}

class Journal {
  /** When Redis was last found to have gone back, by `performance.now()`. */
  rolledBackAt = -Infinity;
  readonly #target: Target;
  readonly #run: RunScript;
  readonly #siblings: Map<string, Journal>;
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
  #caller: Caller;

  constructor(target: Target, caller: Caller) {
    const { client, key, keyOfWriter } = target;
    this.#target = target;
    this.#caller = caller;
    this.#run = waitingForMigration(scriptRunner(client));
    this.#keys = [key, `${key}:receipts`, `${key}:writers`];
    if (keyOfWriter) this.#keys.push(keyOfWriter(this.#writer));
    this.#siblings = active.get(client) ?? new Map();
    active.set(client, this.#siblings);
  }

  get waiting(): number {
    return this.#open.size;
  }

  /** Applies `entry` once, and answers `question`. `toKeep` gives the entry as it is to be sent again. */
  async write(
    caller: Caller,
    entry: string,
    question: string,
    toKeep: (answer: Answer) => string | undefined,
  ) {
    this.#caller = caller;
    this.#siblings.set(this.#target.key, this);
    const through = this.#sealed + this.#recent.push(entry);
    const batch = { from: through - 1, through, args: [entry] };
    let kept: string | undefined;
    this.#open.add(through);
    try {
      const answer = await attempting(ATTEMPTS, mayRepeat, () =>
        this.#call(caller, batch, question),
      );
      kept = toKeep(answer);
      return answer;
    } finally {
      // The caller of a write that failed may make it again.
      this.#recent[batch.from - this.#sealed] = kept ?? BLANK;
      this.#open.delete(through);
      if (through % BATCH === 0) this.#seal();
      this.#timer.within(CHECK_MS.least);
    }
  }

  /** Answers `question` once Redis has all that it had confirmed. */
  read(caller: Caller, question: string): Promise<Answer> {
    return this.#call(caller, NO_BATCH, question);
  }

  async #call(caller: Caller, batch: Batch, question: string): Promise<Answer> {
    for (;;) {
      const after = batch === NO_BATCH ? this.#confirmed : batch.from;
      const [receipt, trouble, ...answer] = await this.#send(caller, after, batch, question);
      if (trouble === undefined) {
        this.#confirmed = Math.max(this.#confirmed, Number(receipt));
        return answer;
      }
      await this.#catchUp();
    }
  }

  #send({ setting }: Caller, after: number, { from, through, args }: Batch, question = '') {
    // While a slot migrates, a script waits until all of its keys are on one node.
    const keys = through > 0 ? this.#keys : this.#keys.slice(0, after > 0 ? 2 : 1);
    const head = [this.#writer, `${after}`, `${from}`, setting(), question, `${through}`];
    // The first write brings the script, so that none behind it meets NOSCRIPT after a `quit`.
    return this.#run(this.#target.script, keys, [...head, ...args], { sendsSource: through === 1 });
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
      const [text, trouble] = await this.#send(this.#caller, after, batch);
      const receipt = Number(text);
      if (trouble) this.#rollBack(receipt, trouble === 'evicted');
      this.#confirmed = Math.max(this.#confirmed, receipt);
      if (receipt >= target) return;
      after = receipt;
    }
  }

  #batchAfter(receipt: number): Batch {
    const kept = this.#kept.after(receipt);
    if (kept) return kept;
    const from = Math.max(receipt, this.#sealed);
    const args = this.#recent.slice(from - this.#sealed, from - this.#sealed + BATCH);
    return { from, through: from + args.length, args };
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
    const [{ key }, { report, onLost }] = [this.#target, this.#caller];
    if (!isEvicted) this.rolledBackAt = performance.now();
    onLost?.(lost);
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
    const state = clientState(this.#target.client);
    if (state === 'ready') {
      // A failure is the next call's to report.
      await this.#catchUp().then(
        () => this.#kept.expire(),
        () => {},
      );
    }
    const delay = state === 'closed' ? Infinity : this.#kept.checkDelay;
    if (delay === Infinity) this.#siblings.delete(this.#target.key);
    else this.#timer.within(this.#target.isAwaited ? CHECK_MS.least : delay);
  }
}
