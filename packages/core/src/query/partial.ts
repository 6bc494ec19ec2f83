// Whether a figure may lack completions that were counted as `(other)`.
//
// It may if a series with `(other)` in place of what was asked for has completions at that time, and
// each of the values that it stands for may then have been given up.
import { Period } from '../histogram/period.ts';
import { OTHER, OTHER_METHOD, OTHER_SERIES, type SeriesName } from '../labels.ts';
import type { Work } from '../pacing.ts';
import { hasStatus, type Selection } from './filter.ts';
import type { Reader, Series } from './reader.ts';
import type { Span } from './span.ts';

const scratch = new Period();

export const hasOther = ({ route, labels }: SeriesName): boolean =>
  route === OTHER || Object.values(labels).includes(OTHER);

/** For one read. Use it after the figures have been summed, so that it knows of all that they lack. */
export class Overflow {
  readonly #reader: Reader;
  readonly #span: Pick<Span, 'tier' | 'from'>;
  readonly #time: number;
  #others: Series[] | undefined;
  #otherRoutes: Series[] = [];
  /** The starts of the periods in which each has completions. */
  readonly #starts = new Map<Series, number[]>();
  readonly #lastHidden = new Map<string, number>();

  constructor(reader: Reader, time: number, span: Pick<Span, 'tier' | 'from'>) {
    this.#reader = reader;
    this.#span = span;
    this.#time = time;
  }

  /** Of the completions in the periods that start from `from` and before `until`. */
  *affects(wanted: Selection, from = this.#span.from, until = Infinity): Work<boolean> {
    if (this.#reader.isOutlasted?.(this.#time)) return true;
    if (this.#reader.hasLost?.(this.#span.tier, from, until)) return true;
    const hasLabels = Object.keys(wanted.labels).length > 0;
    if (!hasLabels && !(wanted.route || wanted.method || wanted.statuses)) return false;
    this.#others ??= yield* this.#findOthers();
    let looked = 0;
    for (const series of hasLabels ? this.#others : this.#otherRoutes) {
      if (++looked % 64 === 0) yield;
      if (this.#hiddenUntil(series.name, wanted) < from) continue;
      const starts = this.#starts.get(series) ?? (yield* this.#read(series));
      if (starts.some((start) => start >= from && start < until)) return true;
    }
    return false;
  }

  *#findOthers(): Work<Series[]> {
    const others: Series[] = [];
    for (const [at, series] of this.#reader.series().entries()) {
      if (at % 256 === 0) yield;
      if (hasOther(series.name)) others.push(series);
    }
    this.#otherRoutes = others.filter(({ name }) => name.route === OTHER);
    return others;
  }

  *#read(series: Series): Work<number[]> {
    const starts: number[] = [];
    series.addHistory(this.#span.tier, this.#span.from, this.#time, (start) => {
      starts.push(start);
      return scratch.clear();
    });
    this.#starts.set(series, starts);
    yield;
    return starts;
  }

  /** Until when the series may have taken completions that are wanted, and that its name does not match. */
  #hiddenUntil(name: SeriesName, { method, route, statuses, labels }: Selection): number {
    // The last resort keeps only the status's first digit.
    const isRounded =
      this.#otherRoutes.length > OTHER_SERIES &&
      name.route === OTHER &&
      name.method === OTHER_METHOD &&
      name.status % 100 === 0;
    let until: number | undefined;
    if ((method !== undefined && method !== name.method) || !hasStatus(statuses, name.status)) {
      const isOfClass = !statuses || statuses[0] - (statuses[0] % 100) === name.status;
      if (!isRounded || !isOfClass) return -Infinity;
      until = Infinity;
    }
    const parts = route === undefined ? labels : { route, ...labels };
    for (const [part, value] of Object.entries(parts)) {
      const own = part === 'route' ? name.route : name.labels[part];
      if (own === value) continue;
      if (own !== OTHER) return -Infinity;
      until = Math.min(until ?? Infinity, this.#lastHiddenOf(part, value));
    }
    return until ?? -Infinity;
  }

  #lastHiddenOf(part: string, value: string): number {
    const key = `${part} ${value}`;
    const time = this.#lastHidden.get(key) ?? this.#reader.lastHidden(part, value);
    this.#lastHidden.set(key, time);
    return time;
  }
}

/** A copy of the reader's `lastHidden`, for the values of these series. Any other may have been hidden at any time. */
export function copyLastHidden(live: Reader, series: readonly Series[]): Reader['lastHidden'] {
  const times = new Map<string, number>();
  for (const { name } of series.some(({ name }) => hasOther(name)) ? series : []) {
    for (const [part, value] of Object.entries({ route: name.route, ...name.labels })) {
      if (!times.has(`${part} ${value}`))
        times.set(`${part} ${value}`, live.lastHidden(part, value));
    }
  }
  return (part, value) => times.get(`${part} ${value}`) ?? Infinity;
}
