// One view's `stats.json`, shared by everyone who asks. It is built on the thread that serves the
// user's requests, so how often that happens must not depend on how many people are looking.
import { SECOND, type SteadyClock, withTimeout } from '@tallyring/core/internal';
import type { Reply } from './reply.ts';

/** Builds in quick succession for callers who want the present, such as `curl` after traffic. */
const BURST = 3;
/** A caller who polls waits this long for a build, and then gets the answer before it. */
const PATIENCE = SECOND;

interface Answer {
  readonly reply: Reply;
  /** When its build began. */
  readonly time: number;
}

export class Feed {
  readonly #build: () => Promise<Reply>;
  readonly #period: () => number;
  readonly #clock: SteadyClock;
  #latest: Answer | undefined;
  #building: Promise<Answer> | undefined;
  /** A token bucket, of one build a period with a burst of `BURST`: when it will be full again. */
  #fullAt = -Infinity;

  /** `build` never rejects. `period` gives the least time from one build to the next. */
  constructor(build: () => Promise<Reply>, period: () => number, clock: SteadyClock) {
    this.#build = build;
    this.#period = period;
    this.#clock = clock;
  }

  get isBuilding(): boolean {
    return this.#building !== undefined;
  }

  /** For a caller who polls: any reply from the last period will do. */
  async recent(): Promise<Reply> {
    const now = this.#clock.read();
    const latest = this.#latest;
    if (!latest) return this.#aged(await this.#start(now));
    if (now - latest.time >= this.#period()) this.#start(now);
    const building = this.#building;
    if (!building) return this.#aged(latest);
    return this.#aged(await withTimeout(PATIENCE, () => building).catch(() => latest));
  }

  /** A new reply, unless such callers have used up their burst. */
  async current(): Promise<Reply> {
    const now = this.#clock.read();
    if (this.#building) return this.#aged(await this.#building);
    const period = this.#period();
    if (this.#latest && this.#fullAt - now > (BURST - 1) * period) return this.#aged(this.#latest);
    this.#fullAt = Math.max(this.#fullAt, now) + period;
    return this.#aged(await this.#start(now));
  }

  #start(time: number): Promise<Answer> {
    this.#building ??= this.#build().then((reply) => {
      this.#building = undefined;
      this.#latest = { reply, time };
      return this.#latest;
    });
    return this.#building;
  }

  #aged({ reply, time }: Answer): Reply {
    const age = Math.floor((this.#clock.read() - time) / SECOND);
    return age > 0 ? { ...reply, headers: { ...reply.headers, age: String(age) } } : reply;
  }
}
