// The views of one dashboard. They are built one at a time and share one allowance of the thread,
// so neither the longest pause nor the total cost grows with their number.
import { ChangeFinder } from '@tallyring/changes/internal';
import type { Source } from '@tallyring/core';
import {
  jobQueue,
  SECOND,
  type SteadyClock,
  StoreError,
  type Work,
  withTimeout,
} from '@tallyring/core/internal';
import {
  InvalidSnapshotError,
  openSource,
  Pacer,
  selectionOf,
} from '@tallyring/core/internal/query';
import type { ReadCollectors } from './collectors.ts';
import { Feed } from './feed.ts';
import type { Query } from './query.ts';
import { badRequest, createReply, type Reply, textReply } from './reply.ts';
import { createReport, partsFor, serialise } from './report.ts';

/** Just under the page's period, so that a lone page gets new figures each time. */
const PERIOD = 0.9 * SECOND;
/** Builds that take long stretch the period. With their garbage, this keeps the dashboard to a tenth of the thread. */
const THREAD_SHARE = 0.08;
const LONGEST_PERIOD = 30 * SECOND;
/** Longer than a fleet waits for its store before it gives its last view. */
const SOURCE_TIMEOUT = 4 * SECOND;
/** A view that nobody has asked for in this time is no longer open on any page. */
const WATCHED_FOR = 3 * SECOND;
const KEPT_FOR = 60 * SECOND;
const MAX_VIEWS = 32;

const UNAVAILABLE = textReply(503, 'The tally or fleet gave no figures.', { 'retry-after': '1' });
const TOO_MANY = textReply(503, `Over ${MAX_VIEWS} different views are being built.`, {
  'retry-after': '1',
});

function replyToFailure(error: unknown): Reply {
  if (error instanceof InvalidSnapshotError) return textReply(503, `${error.message}.`);
  if (!(error instanceof StoreError)) return UNAVAILABLE;
  const text = `The fleet's store, ${error.store}, cannot be read, so there are no figures. Each process goes on counting.`;
  return textReply(503, text, { 'retry-after': '1' });
}

interface View {
  readonly feed: Feed;
  readonly finder: ChangeFinder;
  readonly pacer: Pacer;
  askedAt: number;
}

export class Feeds {
  readonly #source: Source;
  readonly #readCollectors: ReadCollectors;
  readonly #clock: SteadyClock;
  /** The one that was asked for longest ago comes first. */
  readonly #views = new Map<string, View>();
  readonly #enqueue = jobQueue();

  constructor(source: Source, readCollectors: ReadCollectors, clock: SteadyClock) {
    this.#source = source;
    this.#readCollectors = readCollectors;
    this.#clock = clock;
  }

  /** Never rejects. */
  async answer(query: Query, freshness: 'recent' | 'current'): Promise<Reply> {
    const key = JSON.stringify(query);
    const known = this.#views.get(key);
    this.#views.delete(key);
    const now = this.#clock.read();
    for (const [oldKey, { feed, askedAt }] of this.#views) {
      if (this.#views.size < MAX_VIEWS && now - askedAt < KEPT_FOR) break;
      if (!feed.isBuilding) this.#views.delete(oldKey);
    }
    if (this.#views.size >= MAX_VIEWS) return TOO_MANY;
    const view = known && now - known.askedAt < KEPT_FOR ? known : this.#createView(query);
    view.askedAt = now;
    this.#views.set(key, view);
    return view.feed[freshness]();
  }

  #createView(query: Query): View {
    const build = () => this.#build(query, view).catch(replyToFailure);
    const feed = new Feed(build, () => this.#period(), this.#clock);
    const view: View = {
      feed,
      finder: new ChangeFinder(query.filter),
      pacer: new Pacer(),
      askedAt: 0,
    };
    return view;
  }

  #period(): number {
    const since = this.#clock.read() - WATCHED_FOR;
    let busy = 0;
    for (const view of this.#views.values()) if (view.askedAt > since) busy += view.pacer.cost;
    return Math.min(LONGEST_PERIOD, Math.max(PERIOD, busy / THREAD_SHARE));
  }

  async #build(query: Query, view: View): Promise<Reply> {
    const [reader, collectedFor] = await Promise.all([
      withTimeout(SOURCE_TIMEOUT, () => openSource(this.#source, partsFor(query))),
      this.#readCollectors(),
    ]);
    try {
      selectionOf(reader, query.filter);
    } catch (error) {
      return badRequest(error);
    }
    function* body(): Work<string> {
      return yield* serialise({
        ...(yield* createReport(reader, query, view.finder)),
        ...collectedFor(reader),
      });
    }
    return createReply(200, 'application/json', await this.#enqueue(() => view.pacer.run(body())));
  }
}
