// Gathers the calls of one turn of the event loop into batches, and stops sending while Redis fails.
import type { BatchSender, Command, Recall } from './batch-sender.ts';
import type { Reply } from './reply.ts';
import { PRESENCE_MS } from './script.ts';

/** Redis serves nobody else during a script. This many calls take it about a millisecond. */
export const MAX_BATCH = 250;
/** If Redis is idle, this many calls are sent at once, so it works while the rest are gathered. */
const HEAD_START = 25;
/** Further calls wait here, so that a burst does not spend its own timeout in Redis's input. */
const MAX_SENT = 1000;
const MAX_WAITING = 50_000;
const PROBE_INTERVAL_MS = 250;
/** Doubled for each probe that is still unanswered, so that few pile up in the client. */
const PROBE_PATIENCE_MS = 1000;
/** An idle process asks who else is there: soon at first, since a host's processes start together. */
const FIRST_HEARTBEAT_MS = 250;
const HEARTBEAT_MS = PRESENCE_MS / 3;

export interface Job {
  readonly command: Command;
  /** Is given the reply and the call's index in its batch, or nothing if Redis did not decide. */
  settle(reply: Reply | undefined, index: number): void;
  /** After a `settle` with nothing, is given the reply that was lost, or nothing if the command never ran. */
  readonly resolve?: ((reply: Reply | undefined, index: number) => void) | undefined;
}

/** A batch that failed, and that Redis may have run. */
interface InDoubt {
  readonly jobs: readonly Job[];
  readonly recall: Recall;
}

function giveUp(job: Job): void {
  job.settle(undefined, 0);
  job.resolve?.(undefined, 0);
}

export class CallQueue {
  /** True from a failed batch until a probe is answered in time. */
  down = false;
  /** The error of the latest batch that failed. */
  failure: unknown;
  latest: Reply | undefined;
  readonly #sender: BatchSender;
  readonly #onDown: (error: unknown) => void;
  readonly #onUp: () => void;
  /** Whether a batch has gone since the last heartbeat was due. */
  #hasSent = false;
  #isBeating = false;
  #waiting: Job[] = [];
  readonly #inDoubt: InDoubt[] = [];
  #sent = 0;
  #scheduled = false;
  #probes = 0;
  #probeTimer: NodeJS.Timeout | undefined;

  constructor(sender: BatchSender, onDown: (error: unknown) => void, onUp: () => void) {
    this.#sender = sender;
    this.#onDown = onDown;
    this.#onUp = onUp;
    CallQueue.#beatIn(new WeakRef(this), 0);
  }

  /** Redis counts the processes, so that each knows its share when Redis is away. */
  static #beatIn(reference: WeakRef<CallQueue>, delayMs: number): void {
    setTimeout(() => {
      const queue = reference.deref();
      if (queue === undefined) return;
      queue.#beat();
      CallQueue.#beatIn(reference, Math.min(2 * delayMs || FIRST_HEARTBEAT_MS, HEARTBEAT_MS));
    }, delayMs).unref();
  }

  #beat(): void {
    const isIdle = !this.#hasSent && !this.#isBeating && !this.down;
    this.#hasSent = false;
    if (!isIdle) return;
    this.#isBeating = true;
    const { reply, finished } = this.#sender.send([], { keepsAlive: false });
    // A failure is no outage: the client may not be connected yet, or may have been closed.
    reply.then((latest) => Object.assign(this, { latest })).catch(() => {});
    void finished.then(() => {
      this.#isBeating = false;
    });
  }

  add(job: Job): void {
    if (this.down || this.#waiting.length >= MAX_WAITING) {
      giveUp(job);
      return;
    }
    this.#waiting.push(job);
    if (this.#sent === 0 && this.#waiting.length >= HEAD_START) this.#flush();
    if (this.#scheduled) return;
    this.#scheduled = true;
    // Not a microtask: requests that arrive together come in separate callbacks.
    setImmediate(() => {
      this.#scheduled = false;
      this.#flush();
    });
  }

  #flush(): void {
    while (this.#waiting.length > 0 && this.#sent < MAX_SENT) {
      void this.#send(this.#waiting.splice(0, MAX_BATCH));
    }
  }

  async #send(jobs: Job[]): Promise<void> {
    let reply: Reply | undefined;
    this.#sent += jobs.length;
    this.#hasSent = true;
    const sent = this.#sender.send(jobs.map(({ command }) => command));
    try {
      reply = await sent.reply;
      this.latest = reply;
    } catch (error) {
      this.#inDoubt.push({ jobs, recall: sent.recall });
      this.#fail(error);
    }
    this.#sent -= jobs.length;
    for (const [index, job] of jobs.entries()) job.settle(reply, index);
    if (this.down) for (const job of this.#waiting.splice(0)) giveUp(job);
    else this.#flush();
  }

  #fail(error: unknown): void {
    this.failure = error;
    if (this.down) return;
    this.down = true;
    this.#onDown(error);
    this.#probeIn(0);
  }

  /** If Redis fails again meanwhile, the batch waits for its next return. */
  #resolve(batch: InDoubt): void {
    batch.recall().then(
      (reply) => {
        for (const [index, job] of batch.jobs.entries()) job.resolve?.(reply, index);
      },
      () => this.#inDoubt.push(batch),
    );
  }

  #probeIn(delayMs: number): void {
    clearTimeout(this.#probeTimer);
    if (this.down) this.#probeTimer = setTimeout(() => this.#probe(), delayMs).unref();
  }

  /** Sends an empty batch, which fails wherever a real one would. */
  #probe(): void {
    const { reply, finished } = this.#sender.send([], { keepsAlive: false });
    this.#probeIn(Math.min(PROBE_PATIENCE_MS * 2 ** this.#probes++, 2 ** 30));
    reply.then(
      (latest) => {
        this.latest = latest;
        this.down = false;
        clearTimeout(this.#probeTimer);
        for (const batch of this.#inDoubt.splice(0)) this.#resolve(batch);
        this.#onUp();
      },
      () => {},
    );
    void finished.then(() => {
      this.#probes--;
      this.#probeIn(PROBE_INTERVAL_MS);
    });
  }
}
