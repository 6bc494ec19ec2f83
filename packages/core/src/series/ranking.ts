// Who gives way under one limit: the idle first, and then the lightest. The ranking is made only when
// the limit is near, and may be old, so a loser is weighed again before it is named.
import { MINUTE, SECOND } from '../options/duration.ts';
import { runNow } from '../pacing.ts';
import { SLOW } from '../shm/weights.ts';
import type { Entry, SeriesSet } from './series-index.ts';
import { type Deadline, Job, type Steps } from './steps.ts';
import { IDLE, type Weight } from './weight.ts';

/** More than can be heavy at once. */
const LENGTH = 160;
const PAUSE = 20 * SECOND;
/** With this much of a limit in use, it is ranked this often, so that a newcomer need not wait for that. */
const [NEAR, PAUSE_WHEN_NEAR] = [0.75, 5 * MINUTE];

/** An object because, on the request path, V8 may box a float that is an argument. */
export interface Moment {
  readonly time: number;
}

export interface Holder {
  /** What it would give up. */
  readonly set: Pick<SeriesSet, 'series'>;
  weigh(): Steps<Weight>;
  /** The weight of the value that it is kept for, if that is not its own. */
  owner?(): Steps<Weight>;
}

interface Ranked {
  readonly holder: Holder;
  own: Weight;
  owner: Weight | undefined;
  readonly rank: number;
}

function rankOf(own: Weight, owner: Weight | undefined): number {
  // Below 0, and lowest for the longest silence.
  if (own.isIdle) return 1 / Math.log(own.time - own.lastUsed) - (owner?.isHeavy ? 1 : 2);
  return own.share[SLOW]! + (owner?.share[SLOW] ?? 0);
}

function insert(list: Ranked[], ranked: Ranked): void {
  let at = list.length;
  while (at > 0 && list[at - 1]!.rank > ranked.rank) at--;
  if (at < LENGTH) list.splice(at, 0, ranked);
  if (list.length > LENGTH) list.pop();
}

function givesWay({ own, owner }: Ranked, claimant: Weight | undefined): boolean {
  if (!own.isIdle) return claimant?.outweighs(owner ?? own) ?? false;
  // A heavy value is to be counted exactly, which a series that has just been evicted would prevent.
  return !owner?.isHeavy || claimant?.isHeavy === true || own.time - own.lastUsed > 2 * IDLE;
}

const isActive = (entry: Entry) => entry.isActive;

export class Ranking {
  readonly job: Job;
  readonly #holders: () => Iterable<Holder>;
  readonly #inUse: () => number;
  #ranked: Ranked[] = [];
  /** The ranking that is being made. Its idle can give way already. */
  #next: Ranked[] = [];
  #dueAt = -Infinity;
  #begunAt = -Infinity;
  /** Until then, there is nothing for a claimant without weight. */
  #quietUntil = -Infinity;
  /** How many have left the ranking since it was made, and the traffic then. */
  #gone = 0;
  #total = Infinity;

  /** `inUse` gives the share of the limit that is taken. */
  constructor(holders: () => Iterable<Holder>, inUse: () => number, isLate: Deadline) {
    this.job = new Job(() => this.#rank(), isLate);
    this.#holders = holders;
    this.#inUse = inUse;
  }

  /** Tells whether it has begun a ranking, ahead of need. */
  prepare(now: number): boolean {
    if (now < this.#begunAt + PAUSE_WHEN_NEAR || this.#inUse() < NEAR) return false;
    this.#begin(now);
    return true;
  }

  #begin(now: number): void {
    this.#begunAt = now;
    this.job.step();
  }

  mayHaveIdle({ time }: Moment): boolean {
    return time >= this.#quietUntil;
  }

  /** The series that give way. Without a `claimant`, only idle ones do. */
  loser(claimant: Weight | undefined, now: number): readonly Entry[] | undefined {
    const idle = this.#first(this.#ranked, undefined);
    if (idle) return idle;
    // Shares of a much smaller total are too high.
    const isOutgrown = claimant !== undefined && claimant.total > 2 * this.#total + 1;
    if ((now >= this.#dueAt || isOutgrown) && !this.job.isRunning) {
      this.#dueAt = now + PAUSE;
      this.#begin(now);
    }
    const loser =
      (this.job.isRunning ? this.#first(this.#next, undefined) : undefined) ??
      this.#first(this.#ranked, claimant);
    if (!loser && !this.job.isRunning) {
      this.#quietUntil = this.#dueAt;
      if (claimant) claimant.isRefused = true;
    }
    return loser;
  }

  #first(list: Ranked[], claimant: Weight | undefined): readonly Entry[] | undefined {
    for (let at = 0; at < list.length; at++) {
      const ranked = list[at]!;
      if (claimant === undefined && ranked.rank >= 0) break;
      if (!givesWay(ranked, claimant)) continue;
      const { holder } = ranked;
      const active = holder.set.series.filter(isActive);
      if (active.length > 0) {
        ranked.own = runNow(holder.weigh());
        ranked.owner = holder.owner && runNow(holder.owner());
        if (givesWay(ranked, claimant)) return active;
      }
      list.splice(at--, 1);
      if (++this.#gone === LENGTH / 2) this.#dueAt = this.#quietUntil = -Infinity;
    }
    return undefined;
  }

  *#rank(): Steps {
    this.#next = [];
    this.#gone = 0;
    this.#total = Infinity;
    this.#quietUntil = -Infinity;
    for (const holder of this.#holders()) {
      const own = yield* holder.weigh();
      this.#total = own.total;
      const owner = holder.owner && (yield* holder.owner());
      insert(this.#next, { holder, own, owner, rank: rankOf(own, owner) });
    }
    this.#ranked = this.#next;
  }
}
