// One window's `stats.json`, shared by everyone who asks. Building it blocks the thread that serves
// the user's requests, so how often that happens must not depend on how many people are looking.
import { setImmediate } from 'node:timers/promises';
import type { Source } from '@tallyring/core';
import { SECOND, type SteadyClock } from '@tallyring/core/internal';
import { createReply, type Reply, textReply } from './reply.ts';
import { createReport, partsFor, type ReportWindow, serialise } from './report.ts';

/** Just under the page's period, so that a lone page gets new figures each time. */
const PERIOD = 0.9 * SECOND;
/** Builds in quick succession for callers who want the present, such as `curl` after traffic. */
const BURST = 3;
/** A build that takes long stretches the period, to hold the dashboard to this much of the thread. */
const THREAD_SHARE = 0.1;
const LONGEST_PERIOD = 5 * SECOND;
/**
 * Shorter than the page's own patience, so that it can tell a stuck source from a lost server, and
 * longer than a fleet waits for its store before it gives its last view.
 */
const SOURCE_TIMEOUT = 4 * SECOND;

const UNAVAILABLE = textReply(503, 'The tally or fleet gave no snapshot.', { 'retry-after': '1' });

function withinTimeout<T>(pending: T | Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, SOURCE_TIMEOUT).unref();
    Promise.resolve(pending)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

export class Feed {
  readonly #source: Source;
  readonly #window: ReportWindow;
  readonly #clock: SteadyClock;
  #latest = Promise.resolve(UNAVAILABLE);
  #building = false;
  #builtAt = -Infinity;
  #period = PERIOD;
  /** Each build costs a period. This is when the builds so far will have been paid for. */
  #paidAt = -Infinity;

  constructor(source: Source, window: ReportWindow, clock: SteadyClock) {
    this.#source = source;
    this.#window = window;
    this.#clock = clock;
  }

  /** For a caller who polls: any reply from the last period will do. Never rejects. */
  recent(): Promise<Reply> {
    const now = this.#clock.read();
    if (!this.#building && now - this.#builtAt >= this.#period) this.#latest = this.#build(now);
    return this.#latest;
  }

  /** A new reply, unless such callers have used up their burst. Never rejects. */
  current(): Promise<Reply> {
    const now = this.#clock.read();
    if (!this.#building && this.#paidAt - now <= (BURST - 1) * this.#period) {
      this.#paidAt = Math.max(this.#paidAt, now) + this.#period;
      this.#latest = this.#build(now);
    }
    return this.#latest;
  }

  async #build(started: number): Promise<Reply> {
    this.#building = true;
    this.#builtAt = started;
    try {
      const pending = this.#source.snapshot({ include: partsFor(this.#window) });
      const copying = this.#clock.read() - started;
      const snapshot = await withinTimeout(pending);
      // Lets waiting requests through between the two halves of the work.
      await setImmediate();
      const resumed = this.#clock.read();
      const body = serialise(createReport(snapshot, this.#window));
      const busy = copying + this.#clock.read() - resumed;
      this.#period = Math.min(LONGEST_PERIOD, Math.max(PERIOD, busy / THREAD_SHARE));
      return createReply(200, 'application/json', body);
    } catch {
      return UNAVAILABLE;
    } finally {
      this.#building = false;
    }
  }
}
