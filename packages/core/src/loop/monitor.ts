// Keeps one thread's event-loop figures in its shard, from the first request that it counts.
import { epochNow, type SteadyClock } from '../clock.ts';
import type { RouteTime } from '../query/reader.ts';
import type { ShardOwner } from '../shm/owners.ts';
import type { Shard } from '../shm/shard.ts';
import { hookCalls, Sampler } from './sampler.ts';
import { SamplingSchedule } from './schedule.ts';
import { realNow, sharedTime, type Tick, threadTicker } from './ticker.ts';

/** Ticks are written to the shard, and judged, in batches of this length. */
const BATCH_MS = 100;
/** A tick that is this late ends its batch, so that a stall shows as soon as it is over. */
const LATE_MS = 20;
/** The time by route is written as text, which is too slow for every tick. */
const PUBLISH_MS = 100;
/** `requestShare` follows about this much busy time. */
const SHARE_MEMORY_MS = 150;

export class LoopMonitor {
  /** How much of the busy time has lately been requests' own. It is 1 while nothing is sampled. */
  requestShare = 1;
  readonly sampler = new Sampler();
  readonly ticker = threadTicker();
  readonly #schedule = new SamplingSchedule();
  readonly #tallyId: string;
  readonly #shard: Shard;
  readonly #owner: ShardOwner;
  readonly #clock: SteadyClock;
  #batch = { elapsed: 0, busy: 0, delays: [] as number[] };
  #users = 0;
  #hookCalls = 0;
  #cpu: number | undefined;
  #sampledMs = 0;
  #unpublished: RouteTime[][] = [];
  #publishedAt = 0;

  constructor(tallyId: string, shard: Shard, owner: ShardOwner, clock: SteadyClock) {
    this.#tallyId = tallyId;
    this.#shard = shard;
    this.#owner = owner;
    this.#clock = clock;
  }

  /** Gives the monitor that runs. All attaches in a thread share one, as they share a shard. */
  start(): LoopMonitor {
    const { listeners } = this.ticker;
    const running = listeners.get(this.#tallyId) as LoopMonitor | undefined;
    if (running && running !== this) return running.start();
    if (this.#users++ > 0) return this;
    this.ticker.run();
    listeners.set(this.#tallyId, this);
    this.#hookCalls = hookCalls();
    this.onTick({ elapsed: 0, busy: 0, delay: 0 }, realNow());
    this.#flush(realNow());
    return this;
  }

  stop(): void {
    if (--this.#users > 0) return;
    this.ticker.listeners.delete(this.#tallyId);
    this.#flush(realNow());
    this.sampler.turn(false);
    this.#owner.setTickedAt(0);
  }

  /** For a caller who has found the loop saturated sooner than the schedule would. */
  sampleNow(): void {
    const now = realNow();
    // Or the ticks before would pass for sampled.
    this.#flush(now);
    this.#schedule.want(now);
    this.sampler.turn(this.#schedule.isDue(now));
  }

  /** It finds the processor's caches cold, so it touches little, and leaves the rest to `#flush`. */
  onTick({ elapsed, busy, delay }: Tick, now: number): void {
    const batch = this.#batch;
    batch.elapsed += elapsed;
    batch.busy += busy;
    batch.delays.push(delay);
    if (batch.elapsed >= BATCH_MS || delay >= LATE_MS || this.sampler.isOn) this.#flush(now);
    // Last, or a reader would see a stall neither as under way nor as over.
    this.#owner.setTickedAt(sharedTime(now));
  }

  #flush(now: number): void {
    const { sampler } = this;
    const batch = this.#batch;
    if (batch.delays.length === 0) return;
    this.#batch = { elapsed: 0, busy: 0, delays: [] };
    try {
      const time = epochNow(this.#clock);
      const tick = { elapsed: batch.elapsed, busy: batch.busy, delay: Math.max(...batch.delays) };
      this.#shard.loop.add(tick, time, batch.delays);
      if (sampler.isOn) this.#noteSampled(tick.busy);
      this.#schedule.note(tick, hookCalls() - this.#hookCalls, now, this.#cpuOfBatch(now));
      this.#hookCalls = hookCalls();
      sampler.chargedMs = 0;
      sampler.turn(this.#schedule.isDue(now));
      if (!this.#schedule.isWanted(now)) this.requestShare = 1;
      const times = sampler.collect(now);
      if (times.length > 0) this.#unpublished.push(times);
      const hasNews = this.#sampledMs > 0 || this.#unpublished.length > 0;
      if (!hasNews || now - this.#publishedAt < PUBLISH_MS) return;
      this.#shard.loop.addRoutes(this.#sampledMs, this.#unpublished.splice(0).flat(), time);
      this.#sampledMs = 0;
      this.#publishedAt = now;
    } catch {
      this.#shard.noteDrop();
    }
  }

  /** In milliseconds, of the whole process. It is read only while sampling is wanted. */
  #cpuOfBatch(now: number): number | undefined {
    const before = this.#cpu;
    const usage = this.#schedule.isWanted(now) ? process.cpuUsage() : undefined;
    this.#cpu = usage && (usage.user + usage.system) / 1000;
    return before && this.#cpu && this.#cpu - before;
  }

  #noteSampled(busy: number): void {
    this.#sampledMs += busy;
    const share = Math.min(1, this.sampler.chargedMs / busy || 0);
    this.requestShare += (share - this.requestShare) * (1 - Math.exp(-busy / SHARE_MEMORY_MS));
  }
}
