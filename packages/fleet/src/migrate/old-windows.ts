// The windows of formats 1 and 2, gathered from their rows and given as the blocks of format 3.
import { MINUTE, OTHER, periodStart, SECOND, type Work } from '@tallyring/core/internal';
import { packedLength, packedStart, RESOLUTIONS } from '@tallyring/core/internal/query';
import { ArrivalRing } from '../figures/arrivals.ts';
import { Sum } from '../figures/sum.ts';
import { STREAMS, type Track, windowOf } from '../format/blocks.ts';
import { fromSteps, seriesName, toSteps } from '../format/encodings.ts';
import type { StoredExemplar } from '../format/state.ts';
import type { KeysRow, LoopRow, Row } from './schema-2.ts';

/** For periods of a given length, the earliest start that is wanted. */
export type From = (length: number) => number;

export class OldWindows {
  /** By series: the latest for each doubling of latency. */
  readonly exemplars = new Map<string, Map<number, StoredExemplar>>();
  readonly #rings = RESOLUTIONS.map((resolution) => new ArrivalRing(resolution));
  /** For each ring: earlier arrivals may be known only to a coarser one. */
  readonly #since = RESOLUTIONS.map(() => -Infinity);
  readonly #sums = new Map<Track, Map<number, Sum>>();
  readonly #keys = new Map<string, KeysRow>();
  readonly #loops = new Map<string, LoopRow>();

  #sumAt(track: Track, time: number): Sum {
    const sums = this.#sums.get(track) ?? new Map<number, Sum>();
    const start = periodStart(time, track.period);
    const sum = sums.get(start) ?? new Sum(track.level);
    this.#sums.set(track, sums.set(start, sum));
    return sum;
  }

  #addPeriods(key: string, packed: string, from: number, tracks: readonly Track[]): void {
    const bytes = Buffer.from(packed, 'base64');
    for (let at = 0; at < bytes.length; at += packedLength(bytes, at)) {
      const start = packedStart(bytes, at);
      const period = bytes.toString('base64', at, at + packedLength(bytes, at));
      for (const track of start >= from ? tracks : [])
        this.#sumAt(track, start).add(['period', key, period]);
    }
  }

  add(row: Row, from: From = () => -Infinity): void {
    if (row[0] === 'arrivals' || row[0] === 'arrived') {
      const level = RESOLUTIONS.indexOf(row[1]);
      const pairs = fromSteps(row[3]);
      this.#since[level] = Math.max(this.#since[level]!, row[2] ?? -Infinity);
      this.#rings[level]!.add(pairs.filter((_, at) => pairs[at & ~1]! >= from(row[1])));
    } else if (row[0] === 'history') {
      for (const track of STREAMS.completions) {
        this.#addPeriods(row[1], row[2 + track.level] as string, from(track.period), [track]);
      }
    } else if (row[0] === 'delta')
      this.#addPeriods(row[1], row[2], from(SECOND), STREAMS.completions);
    else if (row[0] === 'exemplars') {
      const latest = this.exemplars.get(row[1]) ?? new Map<number, StoredExemplar>();
      this.exemplars.set(row[1], latest);
      for (const exemplar of row[2]) {
        const doubling = Math.ceil(Math.log2(exemplar[1]));
        if (exemplar[2] >= (latest.get(doubling)?.[2] ?? -Infinity)) latest.set(doubling, exemplar);
      }
    } else if (row[0] === 'keys') {
      const source = `${row[1]} ${row[2]}`;
      if (row[3] >= (this.#keys.get(source)?.[3] ?? 0)) this.#keys.set(source, row);
    } else if (row[0] === 'loop') {
      // The keys of these rows are reused for later periods.
      if (row[4].start >= (this.#loops.get(row[1])?.[4].start ?? -Infinity))
        this.#loops.set(row[1], row);
    }
  }

  *#gatherArrivals(isKept: (track: Track, time: number) => boolean): Work<void> {
    for (const track of STREAMS.arrivals) {
      const { level, period: length } = track;
      const whole = Math.ceil(this.#since[level]! / length) * length;
      for (const ring of [this.#rings[level]!, this.#rings[level + 1]!]) {
        const byBlock = new Map<number, number[]>();
        for (const pairs of ring.chunks()) {
          for (let at = 0; at < pairs.length; at += 2) {
            const start = periodStart(pairs[at]!, length);
            if (!isKept(track, start) || start >= whole !== (ring === this.#rings[level])) continue;
            if (!byBlock.get(start)?.push(pairs[at]!, pairs[at + 1]!))
              byBlock.set(start, pairs.slice(at, at + 2));
          }
          yield;
        }
        for (const [start, pairs] of byBlock) {
          yield void this.#sumAt(track, start).add(['arrivals', ring.resolution, toSteps(pairs)]);
        }
      }
    }
  }

  /** The periods that a window which ends at about `now` or later reads. Call it once, after every `add`. */
  *blocks(now: number, exactWindow: number): Work<{ track: Track; start: number; sum: Sum }[]> {
    const isKept = (track: Track, start: number) =>
      start + track.period > now - windowOf(track, exactWindow) - MINUTE && start <= now + MINUTE;
    yield* this.#gatherArrivals(isKept);
    for (const [, window, , , start, floor, keys] of this.#keys.values()) {
      this.#sumAt(STREAMS.keys[window === '1m' ? 0 : 1]!, start).add(['keys', floor, keys]);
    }
    for (const [, , , tier, { start, ...figures }] of this.#loops.values()) {
      yield void this.#sumAt(STREAMS.arrivals[tier]!, start).add(['loop', figures]);
    }
    const blocks = [];
    for (const [track, sums] of this.#sums) {
      for (const [start, sum] of sums) {
        if (!isKept(track, start)) continue;
        // These formats do not say which values a member had to give up.
        for (const key of sum.periods.keys()) {
          const { route, labels } = seriesName(key);
          for (const [part, value] of Object.entries({ ...labels, route })) {
            if (value === OTHER) sum.add(['whole', part, []]);
          }
          yield;
        }
        blocks.push({ track, start, sum: yield* sum.finish() });
      }
    }
    return blocks;
  }
}
