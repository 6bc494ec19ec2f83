// Blocks added up: those of several members for one period, or of one member for several.
import type { Work } from '@tallyring/core/internal';
import { Period, RESOLUTIONS, routeKey } from '@tallyring/core/internal/query';
import type { BlockRow, KeysRow, LoopFigures } from '../format/blocks.ts';
import { addPeriod, fromSteps, packPeriod, toSteps } from '../format/encodings.ts';
import { ArrivalRing } from './arrivals.ts';

/** A series' periods are merged this many at a time, since packing costs more than adding. */
const BATCH = 16;

const merged = new Period();

function mergePeriods(periods: string[]): void {
  merged.clear();
  for (const period of periods.splice(0)) addPeriod(period, merged);
  periods.push(packPeriod(merged));
}

function mergeLoops(a: LoopFigures, b: LoopFigures): LoopFigures {
  const [pairs, delays] = [[...a.delays, ...b.delays], new Map<number, number>()];
  for (let at = 0; at < pairs.length; at += 2) {
    delays.set(pairs[at]!, (delays.get(pairs[at]!) ?? 0) + pairs[at + 1]!);
  }
  const routes = new Map<string, LoopFigures['routes'][number]>();
  for (const [method, route, ms] of [...a.routes, ...b.routes]) {
    const key = routeKey(method, route);
    routes.set(key, [method, route, ms + (routes.get(key)?.[2] ?? 0)]);
  }
  const sums = { ...a, max: Math.max(a.max, b.max) };
  for (const name of ['elapsed', 'busy', 'sampled'] as const) sums[name] += b[name];
  return { ...sums, delays: [...delays].flat(), routes: [...routes.values()] };
}

export class Sum {
  /** By resolution. Arrivals are in a coarser ring than was asked for if a tally had them no finer. */
  readonly rings = new Map<number, ArrivalRing>();
  /** By thread. */
  readonly loops = new Map<string, LoopFigures>();
  /** By series: packed periods, of which `finish` leaves one. */
  readonly periods = new Map<string, string[]>();
  /** By route or label, if any of its values is under `(other)`: those that are not. */
  readonly whole = new Map<string, ReadonlySet<string>>();
  readonly keys: KeysRow[] = [];
  /** Whether a block of its period could not be read. */
  isShort = false;
  readonly #resolution: number;

  /** Arrivals are kept as finely as a block of that level has them. */
  constructor(level: number) {
    this.#resolution = RESOLUTIONS[level]!;
  }

  static *of(level: number, parts: readonly Sum[]): Work<Sum> {
    if (parts.length === 1) return parts[0]!;
    const sum = new Sum(level);
    for (const part of parts) yield* sum.addAll(part.rows());
    return yield* sum.finish();
  }

  add(row: BlockRow): void {
    if (row[0] === 'arrivals') {
      const resolution = Math.max(row[1], this.#resolution);
      if (!this.rings.has(resolution)) this.rings.set(resolution, new ArrivalRing(resolution));
      this.rings.get(resolution)!.add(fromSteps(row[2]));
    } else if (row[0] === 'loop') {
      const known = this.loops.get(row[1].thread);
      this.loops.set(row[1].thread, known ? mergeLoops(known, row[1]) : row[1]);
    } else if (row[0] === 'period') {
      const periods = this.periods.get(row[1]);
      if (!periods) this.periods.set(row[1], [row[2]]);
      else if (periods.push(row[2]) === BATCH) mergePeriods(periods);
    } else if (row[0] === 'whole') {
      const known = this.whole.get(row[1]);
      this.whole.set(row[1], new Set(row[2].filter((value) => known?.has(value) ?? true)));
    } else if (row[0] === 'keys') this.keys.push(row);
  }

  *addAll(rows: Iterable<BlockRow>): Work<void> {
    for (const row of rows) yield void this.add(row);
  }

  *finish(): Work<this> {
    for (const all of this.periods.values()) if (all.length > 1) yield void mergePeriods(all);
    yield;
    return this;
  }

  *rows(): Generator<BlockRow> {
    for (const [resolution, ring] of this.rings) {
      for (const pairs of ring.chunks()) yield ['arrivals', resolution, toSteps(pairs)];
    }
    for (const figures of this.loops.values()) yield ['loop', figures];
    for (const [key, all] of this.periods) for (const period of all) yield ['period', key, period];
    for (const [part, values] of this.whole) yield ['whole', part, [...values]];
    yield* this.keys;
  }
}
