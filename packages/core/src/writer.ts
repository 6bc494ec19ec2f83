import { epochNow, type SteadyClock } from './clock.ts';
import { InFlight } from './in-flight.ts';
import { isTraceId, keyLabel } from './labels.ts';
import { LoopMonitor } from './loop/monitor.ts';
import { periodStart, SECOND } from './options/duration.ts';
import { SeriesLookup } from './series/lookup.ts';
import type { Room } from './series/room.ts';
import type { Entry } from './series/series-index.ts';
import { epochOf } from './shm/epochs.ts';
import type { Lineage, ShardOwner } from './shm/owners.ts';
import { Sample } from './shm/series-store.ts';
import type { Shard } from './shm/shard.ts';
import type { ShardReader } from './shm/shard-reader.ts';
import type { Completion } from './types.ts';

/** Of a latency or a size, so that no sum of them reaches infinity. */
const MAX_AMOUNT = Number.MAX_SAFE_INTEGER;

/** A tally that is dropped without `close` must not be kept alive by its monitor's timer. */
const unwatched = new FinalizationRegistry<LoopMonitor>((monitor) => monitor.stop());

/** The request path of one attach. Nothing here throws or waits. */
export class Writer {
  closed = false;
  readonly inFlight: InFlight;
  readonly #clock: SteadyClock;
  readonly #owner: ShardOwner;
  readonly #shard: Shard;
  readonly #room: Room;
  readonly #lookup: SeriesLookup;
  readonly #sample = new Sample();
  #unfinished = 0;
  #monitor: LoopMonitor;
  #isMonitored = false;

  constructor(reader: ShardReader, clock: SteadyClock, lineage: Lineage) {
    this.#clock = clock;
    this.#owner = reader.owners.take(lineage);
    this.#shard = reader.shards.open(this.#owner.index);
    if (this.#owner.enter()) this.#shard.inherit(epochNow(clock));
    this.#lookup = new SeriesLookup(reader, this.#owner, clock, this.#sample);
    this.#room = this.#lookup.placement.room;
    this.inFlight = new InFlight(reader.memory.id, this.#shard, clock);
    this.#monitor = new LoopMonitor(reader.memory.id, this.#shard, this.#owner, clock);
  }

  /** This thread's, which starts at the first call. None once the tally is closed. */
  monitor(): LoopMonitor | undefined {
    if (this.closed) return undefined;
    if (!this.#isMonitored) {
      this.#isMonitored = true;
      this.#monitor = this.#monitor.start();
      this.inFlight.sampler = this.#monitor.sampler;
      unwatched.register(this, this.#monitor, this);
    }
    return this.#monitor;
  }

  add(n: number): void {
    if (this.closed) return;
    if (!this.#isMonitored) this.monitor();
    if (Number.isSafeInteger(n) && n >= 0) {
      this.#sample.time = this.#clock.origin + this.#clock.read();
      this.#shard.add(this.#sample, n);
    } else this.drop();
  }

  begin(): number {
    const started = this.#clock.read();
    if (this.closed) return started;
    if (!this.#isMonitored) this.monitor();
    this.#sample.time = this.#clock.origin + started;
    this.#shard.add(this.#sample, 1);
    this.#owner.begin();
    this.#unfinished++;
    return started;
  }

  end(started: number, completion: Completion): void {
    if (this.closed) return;
    try {
      if (!this.#complete(started, completion)) this.drop();
    } catch {
      // No completion, a getter that throws, or no memory left for a new series.
      this.drop();
    }
  }

  #complete(started: number, completion: Completion): boolean {
    if (!this.#owner.end()) return false;
    this.#unfinished--;
    const ended = this.#clock.read();
    const milliseconds = ended - started;
    if (typeof started !== 'number' || !(milliseconds >= 0 && milliseconds <= MAX_AMOUNT))
      return false;

    const shard = this.#shard;
    const sample = this.#sample;
    const { bytes, key, traceId } = completion;
    sample.ended = ended;
    sample.time = this.#clock.origin + ended;
    shard.advance(sample);
    if (sample.time >= sample.secondEnd) this.#beginSecond();
    const entry = this.#lookup.find(completion);
    if (entry === undefined) return false;
    sample.milliseconds = milliseconds;
    sample.seconds = milliseconds / 1000;
    sample.bytes = this.#sizeOf(bytes);
    shard.series.record(entry, sample);
    shard.noteCompletion(entry.isError);
    if (key !== undefined && key !== null) this.#countKey(key, entry);
    if (traceId !== undefined && traceId !== null) this.#keepTraceId(traceId, entry.address);
    this.#owner.setWriting(0);
    if (sample.time >= this.#room.dueAt) this.#room.work(sample.time);
    return true;
  }

  #beginSecond(): void {
    const sample = this.#sample;
    sample.secondStart = periodStart(sample.time, SECOND);
    sample.secondEnd = sample.secondStart + SECOND;
    sample.epoch = epochOf(sample.secondStart / SECOND);
    this.#shard.decayTo(sample.secondStart);
  }

  drop(): void {
    if (!this.closed) this.#shard.noteDrop();
  }

  noteShed(): void {
    if (!this.closed) this.#shard.noteShed();
  }

  close(): void {
    if (this.closed) return;
    if (unwatched.unregister(this)) this.#monitor.stop();
    this.inFlight.close();
    this.closed = true;
    this.#owner.leave(Math.max(0, this.#unfinished));
  }

  #sizeOf(bytes: unknown): number {
    if (bytes === undefined || bytes === null) return 0;
    // A Content-Length header is text.
    const size = typeof bytes === 'string' ? Number(bytes) : bytes;
    if (typeof size === 'number' && size >= 0 && size <= MAX_AMOUNT) return size;
    this.drop();
    return 0;
  }

  #countKey(key: unknown, { status, route }: Entry): void {
    if (typeof key !== 'string' && !Number.isFinite(key)) this.drop();
    else if (key !== '') {
      const second = this.#sample.secondStart / SECOND;
      this.#shard.keys.add(keyLabel(String(key)), second, status, route.routeId);
    }
  }

  #keepTraceId(traceId: unknown, series: number): void {
    if (isTraceId(traceId)) this.#shard.series.exemplars.write(series, this.#sample, traceId);
    else if (traceId !== '') this.drop();
  }
}
