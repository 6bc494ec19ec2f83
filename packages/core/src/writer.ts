import { epochNow, type SteadyClock } from './clock.ts';
import { SECOND } from './duration.ts';
import { keyLabel } from './labels.ts';
import { ROLLING, type Rolling } from './query/ledger.ts';
import { SeriesCache } from './series-cache.ts';
import { type KeyTable, PackedKey } from './shared/key-table.ts';
import type { Lane } from './shared/lane.ts';
import type { SharedLedger } from './shared/ledger.ts';
import type { Lineage, Seat } from './shared/seats.ts';
import { Cursor, type Sample } from './shared/series-block.ts';
import type { Completion } from './types.ts';

/** Of a latency or a size, so that no sum of them reaches infinity. */
const MAX_AMOUNT = Number.MAX_SAFE_INTEGER;

/** The request path of one attach. Nothing here throws, waits or, once warm, allocates. */
export class Writer {
  closed = false;
  readonly #clock: SteadyClock;
  readonly #seat: Seat;
  readonly #lane: Lane;
  readonly #series: SeriesCache;
  readonly #bounds: Float64Array;
  readonly #key = new PackedKey();
  readonly #sample: Sample = { time: 0, milliseconds: 0, bucket: 0, bytes: 0 };
  #cursor = new Cursor(-Infinity);
  #keyTables: [KeyTable, KeyTable] | undefined;
  #unfinished = 0;

  constructor(ledger: SharedLedger, clock: SteadyClock, lineage: Lineage) {
    this.#clock = clock;
    this.#bounds = Float64Array.of(...ledger.settings.buckets, Infinity);
    this.#seat = ledger.seats.take(lineage);
    this.#lane = ledger.lanes.open(this.#seat.index);
    if (this.#seat.enter()) this.#lane.inherit(epochNow(clock));
    this.#series = new SeriesCache(ledger.registry, this.#lane, this.#seat.index);
  }

  add(n: number): void {
    if (this.closed) return;
    if (Number.isSafeInteger(n) && n >= 0) {
      this.#sample.time = this.#clock.origin + this.#clock.read();
      this.#lane.add(this.#sample, n);
    } else this.drop();
  }

  begin(): number {
    const started = this.#clock.read();
    if (this.closed) return started;
    this.#sample.time = this.#clock.origin + started;
    this.#lane.add(this.#sample, 1);
    this.#seat.begin();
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
    if (!this.#seat.end()) return false;
    this.#unfinished--;
    const ended = this.#clock.read();
    const milliseconds = ended - started;
    if (typeof started !== 'number' || !(milliseconds >= 0 && milliseconds <= MAX_AMOUNT))
      return false;

    const { method, route, status, bytes, key } = completion;
    const block = this.#series.find(method, route, status);
    if (block === undefined) return false;
    const sample = this.#sample;
    sample.time = this.#clock.origin + ended;
    this.#lane.advance(sample);
    if (sample.time >= this.#cursor.until) this.#moveCursor(sample.time);

    const seconds = milliseconds / SECOND;
    let bucket = 0;
    while (seconds > (this.#bounds[bucket] as number)) bucket++;
    sample.milliseconds = milliseconds;
    sample.bucket = bucket;
    sample.bytes = this.#sizeOf(bytes);
    block.record(this.#cursor, sample);
    if (typeof key === 'string') this.#countKey(key);
    else if (Number.isFinite(key)) this.#countKey(String(key));
    else if (key !== undefined && key !== null) this.drop();
    return true;
  }

  drop(): void {
    if (!this.closed) this.#lane.note('dropped');
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.#seat.leave(Math.max(0, this.#unfinished));
  }

  #moveCursor(time: number): void {
    this.#cursor = new Cursor(time);
    this.#keyTables = undefined;
  }

  #sizeOf(bytes: unknown): number {
    if (bytes === undefined || bytes === null) return 0;
    // A Content-Length header is text.
    const size = typeof bytes === 'string' ? Number(bytes) : bytes;
    if (typeof size === 'number' && size >= 0 && size <= MAX_AMOUNT) return size;
    this.drop();
    return 0;
  }

  #countKey(key: string): void {
    if (key === '') return;
    this.#key.pack(keyLabel(key));
    this.#keyTables ??= [this.#keyTable(ROLLING[0]), this.#keyTable(ROLLING[1])];
    this.#keyTables[0].count(this.#key);
    this.#keyTables[1].count(this.#key);
  }

  #keyTable(rolling: Rolling): KeyTable {
    const period = Math.floor(this.#cursor.time / rolling.slice);
    return this.#lane.keyTable(rolling, period).prepare(period);
  }
}
