// A thread's event-loop figures, for each second, minute and hour that is kept.
//
// Assumes one writer. A slot is reused under an epoch, as `epochs.ts` describes. A writer that dies loses
// at most its last batch of ticks. The time by route goes into the text that is not in use, and then the version
// rises, so a death leaves the last whole one. A reader never waits.
import { Buffer } from 'node:buffer';
import { binOf, lifetimeBinOf } from '../histogram/bins.ts';
import { OTHER, OTHER_METHOD, routeKey } from '../labels.ts';
import type { Tick } from '../loop/ticker.ts';
import { periodStart, SECOND } from '../options/duration.ts';
import { type LoopPeriod, type RouteTime, TIERS, type Tier } from '../query/reader.ts';
import { epochOf, recheck } from './epochs.ts';
import { cutToFit } from './json-rows.ts';
import {
  DELAY_BINS,
  FIRST_DELAY_BIN,
  LOOP_BYTES,
  LOOP_SLOT,
  LOOP_TEXT_BYTES,
  LOOP_TEXTS_AT,
  loopSlotOf,
} from './loop-layout.ts';
import { bytesAt, floatsAt, wordsAt } from './views.ts';

const { epoch: EPOCH, version: VERSION, bins: BINS, size: SIZE } = LOOP_SLOT.words;
const { elapsed: ELAPSED, busy: BUSY, max: MAX } = LOOP_SLOT.floats;
/** Leaves room for the length, the sampled time and the row that sums up the rest. */
const MAX_ROW_BYTES = LOOP_TEXT_BYTES - 128;
/** The writer keeps this many routes of an open period, so that one can rise into the text. */
const MAX_ROUTES = 2000;

type Text = [sampled: number, routes: RouteTime[]];

function delayBinOf(delay: number): number {
  const bin = lifetimeBinOf(binOf(delay)) - FIRST_DELAY_BIN;
  return Math.max(0, Math.min(DELAY_BINS - 1, bin));
}

/** Calls `add` for each period from `from` to `to`, with the share of that stretch which lies in it. */
function spread(tier: Tier, from: number, to: number, add: (start: number, share: number) => void) {
  const { period, window } = tier;
  const last = periodStart(to, period);
  for (
    let start = periodStart(Math.max(from, to - window), period);
    start <= last;
    start += period
  ) {
    const overlap = Math.min(to, start + period) - Math.max(from, start);
    add(start, to > from ? overlap / (to - from) : 1);
  }
}

function fitInText(routes: Iterable<RouteTime>): RouteTime[] {
  const sorted = Array.from(
    routes,
    ([method, route, ms]): RouteTime => [method, route, Number(ms.toFixed(3))],
  );
  sorted.sort((a, b) => b[2] - a[2]);
  const rest = cutToFit(sorted, MAX_ROW_BYTES);
  if (rest.length === 0) return sorted;
  return [...sorted, [OTHER_METHOD, OTHER, rest.reduce((sum, row) => sum + row[2], 0)]];
}

export class LoopHistory {
  readonly #thread: string;
  readonly #words: Int32Array;
  readonly #floats: Float64Array;
  readonly #bytes: Uint8Array;
  /** The writer's: its last tick's time and second, and by tier that tick's slot and the open text's whole. */
  #time = -Infinity;
  #secondEnd = -Infinity;
  readonly #latest = TIERS.map(() => 0);
  readonly #open: (
    | { start: number; sampled: number; routes: Map<string, RouteTime> }
    | undefined
  )[] = [];

  constructor(buffer: SharedArrayBuffer, at: number, thread: string) {
    this.#thread = thread;
    this.#words = wordsAt(buffer, at, LOOP_BYTES);
    this.#floats = floatsAt(buffer, at, LOOP_BYTES);
    this.#bytes = bytesAt(buffer, at, LOOP_BYTES);
  }

  /**
   * A tick that ended at `time`, or the sum of several with their `delays`. A long one is busy time in
   * each period that it covers.
   */
  add({ elapsed, busy, delay }: Tick, time: number, delays: readonly number[] = [delay]): void {
    const floats = this.#floats;
    const latest = this.#latest;
    const from = Math.max(this.#time, time - elapsed);
    const bins = delays.map(delayBinOf);
    this.#time = time;
    // Nearly every tick lies within the second of the one before, whose slots are open.
    const isWithin = time < this.#secondEnd;
    if (!isWithin) this.#secondEnd = periodStart(time, SECOND) + SECOND;
    for (let index = 0; index < TIERS.length; index++) {
      if (isWithin) this.#addTime(latest[index]!, elapsed, busy);
      else this.#spreadTime(TIERS[index]!, from, elapsed, busy);
      const at = latest[index]!;
      if (delay > floats[at / 2 + MAX]!) floats[at / 2 + MAX] = delay;
      for (const bin of bins) this.#words[at + BINS + bin]!++;
    }
  }

  #spreadTime(tier: Tier, from: number, elapsed: number, busy: number): void {
    spread(tier, from, this.#time, (start, share) => {
      const at = this.#openSlot(tier, start) * SIZE;
      this.#latest[tier.index] = at;
      this.#addTime(at, share * elapsed, share * busy);
    });
  }

  #addTime(at: number, elapsed: number, busy: number): void {
    this.#floats[at / 2 + ELAPSED]! += elapsed;
    this.#floats[at / 2 + BUSY]! += busy;
  }

  /** `sampled` is busy time during which the sampler was on. The routes' time may be of earlier calls. */
  addRoutes(sampled: number, times: readonly RouteTime[], time: number): void {
    for (const tier of TIERS) {
      const start = periodStart(time, tier.period);
      const slot = this.#openSlot(tier, start);
      const version = this.#words[slot * SIZE + VERSION]!;
      let open = this.#open[tier.index];
      let added = times;
      if (open?.start !== start) {
        const [before, routes]: Text = JSON.parse(this.#readText(slot, version));
        open = this.#open[tier.index] = { start, sampled: before, routes: new Map() };
        added = [...routes, ...times];
      }
      open.sampled += sampled;
      for (const [method, route, ms] of added) {
        const hasRoom = open.routes.size < MAX_ROUTES || open.routes.has(routeKey(method, route));
        const row: RouteTime = hasRoom ? [method, route, ms] : [OTHER_METHOD, OTHER, ms];
        const key = routeKey(row[0], row[1]);
        row[2] += open.routes.get(key)?.[2] ?? 0;
        open.routes.set(key, row);
      }
      const text = Buffer.from(JSON.stringify([open.sampled, fitInText(open.routes.values())]));
      const at = this.#textAt(slot, version + 1);
      this.#words[at / 4] = text.length;
      this.#bytes.set(text, at + 4);
      Atomics.exchange(this.#words, slot * SIZE + VERSION, version + 1);
    }
  }

  /** The periods that start from `from` to `to`. For the last `blockedMs` the thread has not ticked. */
  read(tier: Tier, from: number, to: number, blockedMs: number): LoopPeriod[] {
    const periods = new Map<number, LoopPeriod>();
    for (let start = from; start <= to; start += tier.period) {
      const period = this.#readSlot(tier, start);
      if (period) periods.set(start, period);
    }
    if (blockedMs > 0) {
      let latest: LoopPeriod | undefined;
      spread(tier, to - blockedMs, to, (start, share) => {
        if (start < from) return;
        latest = periods.get(start) ?? this.#emptyPeriod(start);
        latest.elapsed += share * blockedMs;
        latest.busy += share * blockedMs;
        periods.set(start, latest);
      });
      if (latest) latest.max = Math.max(latest.max, blockedMs);
      latest?.delays.push(FIRST_DELAY_BIN + delayBinOf(blockedMs), 1);
    }
    return [...periods.values()];
  }

  #emptyPeriod(start: number): LoopPeriod {
    return {
      thread: this.#thread,
      start,
      elapsed: 0,
      busy: 0,
      max: 0,
      delays: [],
      sampled: 0,
      routes: [],
    };
  }

  #readSlot(tier: Tier, start: number): LoopPeriod | undefined {
    const [words, floats] = [this.#words, this.#floats];
    const slot = loopSlotOf(tier, start);
    const at = slot * SIZE;
    const epoch = epochOf(start / tier.period);
    while (Atomics.load(words, at + EPOCH) === epoch) {
      const version = Atomics.load(words, at + VERSION);
      const period = this.#emptyPeriod(start);
      period.busy = floats[at / 2 + BUSY]!;
      period.elapsed = floats[at / 2 + ELAPSED]!;
      period.max = floats[at / 2 + MAX]!;
      for (let bin = 0; bin < DELAY_BINS; bin++) {
        const count = words[at + BINS + bin]!;
        if (count > 0) period.delays.push(FIRST_DELAY_BIN + bin, count);
      }
      const text = this.#readText(slot, version);
      if (recheck(words, at + VERSION) !== version || recheck(words, at + EPOCH) !== epoch)
        continue;
      if (version > 0) [period.sampled, period.routes] = JSON.parse(text) as Text;
      return period;
    }
    return undefined;
  }

  #openSlot(tier: Tier, start: number): number {
    const slot = loopSlotOf(tier, start);
    const at = slot * SIZE;
    const epoch = epochOf(start / tier.period);
    if (this.#words[at + EPOCH] !== epoch) {
      Atomics.exchange(this.#words, at + EPOCH, 0);
      this.#words.fill(0, at + VERSION, at + SIZE);
      Atomics.store(this.#words, at + EPOCH, epoch);
    }
    return slot;
  }

  #textAt(slot: number, version: number): number {
    return LOOP_TEXTS_AT + (2 * slot + (version & 1)) * LOOP_TEXT_BYTES;
  }

  #readText(slot: number, version: number): string {
    if (version === 0) return '[0,[]]';
    const at = this.#textAt(slot, version);
    return Buffer.from(this.#bytes.subarray(at + 4, at + 4 + this.#words[at / 4]!)).toString();
  }
}
