// Of the threads that join a store with one tally, one publishes. The others ask it to, and take over
// from its note when it closes or dies.
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { BroadcastChannel, isMainThread } from 'node:worker_threads';
import { type internalsOf, type Ledger, Post } from '@tallyring/core/internal';
import type { MemberHead } from '../format/schema.ts';
import type { Link } from '../link.ts';
import { oneAtATime } from '../pacing.ts';
import type { Replica } from '../read/replica.ts';
import { collect, nothingSeen, type Seen } from './collect.ts';
import { Journal, type JournalContext, type Position } from './journal.ts';

const POLL_MS = 5;
const MAX_POLLS = 2000;

interface Note {
  readonly seen: Seen;
  readonly position?: Position;
}

export class Publisher {
  /** Stores what is new, if this thread has the right or can take it. */
  readonly publish = oneAtATime(() => this.#round());
  readonly #ledger: Ledger;
  readonly #tallyId: string;
  readonly #interval: number;
  readonly #context: JournalContext;
  readonly #post: Post;
  readonly #channel: BroadcastChannel;
  #office: { seen: Seen; journal: Journal } | undefined;
  #state: 'live' | 'closing' | 'closed' = 'live';

  constructor(
    { memory, ledger }: ReturnType<typeof internalsOf>,
    link: Link,
    replica: Replica,
    interval: number,
    report: (error: unknown) => void,
  ) {
    this.#ledger = ledger;
    this.#tallyId = memory.id.replaceAll('-', '').slice(-16);
    this.#interval = interval;
    this.#context = {
      link,
      replica,
      idPrefix: `${process.pid}-${this.#tallyId.slice(-8)}`,
      exactWindow: ledger.exactWindow,
      // No thread outlives the main one, which therefore leaves a note only when it closes.
      beforeSending: () => isMainThread || this.#leaveNote(),
    };
    this.#post = new Post(memory, link.label);
    this.#channel = new BroadcastChannel(`tallyring ${memory.id} ${link.label}`);
    this.#channel.onmessage = () => this.inOffice && this.publish().catch(report);
    this.#channel.unref();
  }

  get inOffice(): boolean {
    return this.#office !== undefined;
  }

  /** In office, and not in an interval that has taken three commands already. */
  get freeToTidy(): boolean {
    return this.#office?.journal.justCompacted === false;
  }

  /** Whether the member is, or was, this tally. */
  readonly owns = (id: string): boolean => id.startsWith(this.#context.idPrefix);

  /** Resolves once the store has every write from before the call, whichever thread sends it. */
  async flush(): Promise<void> {
    const answered = this.#post.ask();
    for (let polls = 0; !this.#takeOffice(); polls++) {
      if (answered() || this.#state === 'closed') return;
      if (polls === 0) this.#channel.postMessage('publish');
      if (polls === MAX_POLLS) {
        const { label } = this.#context.link;
        throw new Error(`The thread that publishes to ${label} is blocked, or cannot reach it`);
      }
      await sleep(POLL_MS);
    }
    await this.publish();
  }

  async close(): Promise<void> {
    this.#state = 'closing';
    try {
      await this.flush();
    } finally {
      this.#state = 'closed';
      // Lets a round that has begun end, so that the note is the last word.
      await this.publish();
      this.#channel.close();
      try {
        this.#leaveNote();
        if (this.#office) this.#post.release();
      } finally {
        this.#office = undefined;
        this.#post.leave();
      }
    }
  }

  #takeOffice() {
    if (this.#state === 'closed') return undefined;
    if (!this.#office && this.#post.claim()) {
      const bytes = this.#post.readNote();
      const note: Note = bytes.length > 0 ? deserialize(bytes) : { seen: nothingSeen() };
      this.#office = { seen: note.seen, journal: new Journal(this.#context, note.position) };
    }
    return this.#office;
  }

  #leaveNote(): void {
    if (!this.#office) return;
    const { seen, journal } = this.#office;
    this.#post.writeNote(serialize({ seen, position: journal.position } satisfies Note));
  }

  async #round(): Promise<void> {
    const office = this.#takeOffice();
    if (!office) return;
    const { seen, journal } = office;
    const { link, replica } = this.#context;
    if (!link.aligned) await replica.refresh();
    await journal.send();
    const head = journal.position.last?.head;
    if (journal.inherited && head?.state === 'live') {
      await journal.append({ head: { ...head, state: 'closed' }, rows: [] });
    }
    // A closed member may be folded without a seal, so it must never write again.
    if (journal.inherited || journal.position.last?.head.state === 'closed') journal.startAnew();

    const answer = this.#post.takeRequests();
    const state = this.#state === 'live' ? 'live' : 'closed';
    const { time, rows } = await collect(this.#ledger, this.#tallyId, seen, link.offset());
    await journal.append({ head: this.#head(time, state), rows });
    answer();
    if (state === 'live') await journal.compact();
  }

  #head(time: number, state: MemberHead['state']): MemberHead {
    const { threads, maxThreads } = this.#ledger.health();
    const inFlight = this.#ledger.inFlight();
    return {
      time,
      interval: this.#interval,
      state,
      host: hostname(),
      inFlight,
      threads,
      maxThreads,
    };
  }
}
