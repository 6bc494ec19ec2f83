// Makes room under the limits, by retiring series.
import { OTHER } from '../labels.ts';
import { SECOND } from '../options/duration.ts';
import { runNow } from '../pacing.ts';
import type { ShardReader } from '../shm/shard-reader.ts';
import type { Shards } from '../shm/shards.ts';
import { SLOW } from '../shm/weights.ts';
import type { Eviction } from './eviction.ts';
import { type Holder, type Moment, Ranking } from './ranking.ts';
import type { Registry } from './registry.ts';
import { type Entry, isCapped, ROUTE, type Value } from './series-index.ts';
import type { Deadline, Steps } from './steps.ts';
import { weigh } from './weigh.ts';
import type { Weight } from './weight.ts';

/** A value with more series gives way over several completions. */
const RETIRED_AT_ONCE = 128;
/** A ranking uses a value's weight again if it is this recent. */
const RECENT = 10 * SECOND;

const isRunning = ({ job }: Ranking) => job.isRunning;

export class Room {
  /** For `maxLabelValues`, by dimension. The route's is for the limit on methods, routes and statuses. */
  readonly ofValues: readonly Ranking[];
  /** For `maxSeries`. */
  readonly ofSeries: Ranking;
  /** The dimensions whose values series are kept for: the labels, or without any, the route. */
  readonly firstOwner: number;
  /** When `work` has something to do. */
  dueAt = -Infinity;
  readonly #rankings: readonly Ranking[];
  /** While a ranking runs, the weights that it has found. */
  readonly #recent = new Map<Value, Weight>();
  readonly #registry: Registry;
  readonly #shards: Shards;
  readonly #eviction: Eviction;
  readonly #isLate: Deadline;
  /** How many more series this completion may retire. */
  #allowance = RETIRED_AT_ONCE;
  #isEvictionsTurn = false;

  constructor({ registry, shards, memory }: ShardReader, eviction: Eviction, isLate: Deadline) {
    const { dimensions, active } = registry.index;
    const { maxSeries, maxLabelValues } = memory.settings;
    this.ofValues = dimensions.map((dimension, at) =>
      at === ROUTE
        ? new Ranking(
            () => this.#groups(),
            () => active.groups / maxSeries,
            isLate,
          )
        : new Ranking(
            () => this.#values(at),
            () => dimension.named / maxLabelValues,
            isLate,
          ),
    );
    this.ofSeries = new Ranking(
      () => this.#series(),
      () => active.series / maxSeries,
      isLate,
    );
    this.#rankings = [this.ofSeries, ...this.ofValues];
    this.firstOwner = dimensions.length > 1 ? 1 : ROUTE;
    this.#registry = registry;
    this.#shards = shards;
    this.#eviction = eviction;
    this.#isLate = isLate;
  }

  /** One step of a ranking or of eviction. */
  work(now: number): void {
    const hasRetired = this.#allowance < RETIRED_AT_ONCE;
    this.#allowance = RETIRED_AT_ONCE;
    if (hasRetired && this.#isLate()) return;
    // Set first, so that a step that throws is not tried by every completion.
    this.dueAt = now + SECOND;
    // They take turns, because on a quiet thread a ranking may nearly always be under way.
    this.#isEvictionsTurn = !this.#isEvictionsTurn;
    const hasMore = this.#isEvictionsTurn
      ? this.#eviction.step(now) || this.#rankStep(now)
      : this.#rankStep(now) || this.#eviction.step(now);
    if (hasMore) this.dueAt = -Infinity;
  }

  #rankStep(now: number): boolean {
    const running = this.#rankings.find(isRunning);
    running?.job.step();
    if (running) return true;
    if (this.#recent.size > 0) this.#recent.clear();
    for (const ranking of this.#rankings) if (ranking.prepare(now)) return true;
    return false;
  }

  /** Whether room may be found before anything else changes. */
  isRanking(): boolean {
    return this.#rankings.some(isRunning);
  }

  beginCompletion(): void {
    this.#allowance = RETIRED_AT_ONCE;
  }

  /** Tells whether the registry has changed. */
  make(ranking: Ranking, claimant: Weight | undefined, now: Moment): boolean {
    if (claimant === undefined && !ranking.mayHaveIdle(now)) return false;
    if (this.#spare() <= 0 || this.#allowance === 0) return false;
    const losers = ranking.loser(claimant, now.time);
    if (ranking.job.isRunning) this.dueAt = -Infinity;
    if (losers === undefined || losers.length > this.#spare()) return false;
    for (const entry of losers.slice(0, this.#allowance)) {
      this.#allowance--;
      // Other threads' changes are read after each of these.
      if (entry.isActive && this.#spare() > 0) this.#registry.setActive(entry, false);
    }
    this.#eviction.hurry();
    this.dueAt = -Infinity;
    return true;
  }

  /** How many more series can be retired, and leave a slot for every active one. */
  #spare(): number {
    const { retired, evicted } = this.#registry;
    return this.#shards.layout.maxRetired - retired.size - evicted.size;
  }

  /** Of a value without a name, as it is now. */
  weighCandidate(dimension: number, text: string, value: Value | undefined): Weight {
    return runNow(weigh(this.#shards, value?.series ?? [], { dimension, text }));
  }

  /** Of a value with a name. A heavy one may have many series, so it is weighed again only by a ranking. */
  weightOf(dimension: number, value: Value): Weight {
    const { weight } = value;
    if (weight?.isHeavy && !weight.isRefused) return weight;
    value.weight = this.#recentOf(value) ?? runNow(this.#weigh(dimension, value));
    return value.weight;
  }

  *#weigh(dimension: number, value: Value): Steps<Weight> {
    const weight = yield* weigh(this.#shards, value.series, { dimension, text: value.text });
    this.#recent.set(value, weight);
    // Only a value that has been in the way of a limit keeps one, because a weight is as large as a series' name.
    value.weight &&= weight;
    return weight;
  }

  #recentOf(value: Value): Weight | undefined {
    const weight = this.#recent.get(value) ?? value.weight;
    return weight && this.#shards.newest() - weight.time < RECENT ? weight : undefined;
  }

  /** The weight of the series' lightest value in those dimensions. */
  *#lightest({ values }: Entry, from: number, to: number): Steps<Weight> {
    let lightest: Weight | undefined;
    for (let at = from; at < to; at++) {
      const value = values[at]!;
      if (value.text === OTHER) continue;
      const weight = this.#recentOf(value) ?? (yield* this.#weigh(at, value));
      if (!lightest || weight.share[SLOW]! < lightest.share[SLOW]!) lightest = weight;
    }
    return lightest!;
  }

  *#values(dimension: number): Iterable<Holder> {
    for (const value of this.#registry.index.dimensions[dimension]!.values.values()) {
      if (value.active === 0 || !isCapped(value.text)) continue;
      yield { set: value, weigh: () => this.#weigh(dimension, value) };
    }
  }

  *#series(): Iterable<Holder> {
    for (const entry of this.#registry.series) {
      if (!entry?.isActive || !entry.isNamed) continue;
      yield this.#holderOf({ series: [entry] }, this.firstOwner, entry.values.length);
    }
  }

  *#groups(): Iterable<Holder> {
    for (const group of this.#registry.index.groups.values()) {
      if (group.active > 0) yield this.#holderOf(group, ROUTE, ROUTE + 1);
    }
  }

  #holderOf(set: Holder['set'], from: number, to: number): Holder {
    const [first] = set.series;
    return {
      set,
      weigh: () => weigh(this.#shards, set.series),
      owner: () => this.#lightest(first!, from, to),
    };
  }
}
