// What exporters and the dashboard are told: an aggregate's heaviest keys, and the rest as one row.
import { forEachInSteps, OTHER, runPaced } from '@tallyring/core/internal';
import { Heap, type Ranked } from './heap.ts';
import type { CalendarUnit } from './windows/calendar.ts';

export interface AggregateReading {
  kind: 'meter' | 'collection' | 'mean';
  /** Whether every process reads the same figures, so that they must not be summed over processes. */
  shared: boolean;
  /** The period that the figures cover, in epoch milliseconds; `null` for all time. */
  period: { start: number; end: number; unit?: CalendarUnit; timeZone?: string } | null;
  /**
   * The heaviest keys first, each with its figures by name, such as `sum` and `count`. Keys past the
   * cap are added up in a last row, `(other)`. The key is `''` for values written without one.
   */
  rows: { key: string; figures: Record<string, number> }[];
  /** How many keys are in `(other)`. */
  omitted: number;
  /** Writes that were refused or dropped, in all. */
  refused: number;
}

/** Figures that can be merged: `min` and `max` by comparing, all others by adding. */
export interface Figures extends Record<string, number> {
  count: number;
  sum: number;
}

type Heading = Omit<AggregateReading, 'rows' | 'omitted'>;

function merge(into: Figures, from: Figures): void {
  for (const name in from) {
    const [held, value] = [into[name], from[name] as number];
    if (held === undefined) into[name] = value;
    else if (name === 'min' || name === 'max') into[name] = Math[name](held, value);
    else into[name] = held + value;
  }
}

/**
 * False for a key whose label another row could have too: `(other)` itself, and text with half of a
 * surrogate pair, since all such halves are one character in UTF-8.
 */
function canBeLabel(key: string): boolean {
  return key !== OTHER && key.isWellFormed();
}

interface Entry extends Ranked {
  key: string;
  figures: Figures;
}

/** Adds the entry, and gives the lightest one if there are then too many. */
function pushOut(heap: Heap<Entry>, entry: Entry, room: number): Entry | undefined {
  const { items, lowest } = heap;
  const isFull = items.length >= room;
  if (isFull && !(lowest && entry.rank > lowest.rank)) return entry;
  if (isFull && lowest) heap.remove(lowest);
  heap.push(entry);
  return isFull ? lowest : undefined;
}

/**
 * Takes each key once, and holds only the heaviest `maxKeys`. Half of the places go by the present window.
 * One that has just begun says little about which keys are heavy, so for the rest the one before counts too.
 */
export class Summary {
  readonly #heading: Heading;
  readonly #maxKeys: number;
  readonly #heaviestNow = new Heap<Entry>();
  readonly #heaviest = new Heap<Entry>();
  readonly #other: Figures = { count: 0, sum: 0 };
  #omitted = 0;

  constructor(heading: Heading, maxKeys: number) {
    this.#heading = heading;
    this.#maxKeys = maxKeys;
  }

  add(key: string, figures: Figures): void {
    if (!canBeLabel(key)) {
      this.#omit(figures);
      return;
    }
    const entry = { key, figures, rank: this.#weightOf(figures), heapIndex: 0 };
    const rest = entry.rank > 0 ? pushOut(this.#heaviestNow, entry, this.#maxKeys >> 1) : entry;
    if (!rest) return;
    rest.rank += Math.abs(rest.figures.previousSum ?? 0);
    const lightest = pushOut(this.#heaviest, rest, this.#maxKeys);
    if (lightest) this.#omit(lightest.figures);
  }

  /** Adds every key that has figures, in time slices. */
  async addAll(
    keys: string[],
    figuresOf: (key: string) => Figures | undefined,
  ): Promise<AggregateReading> {
    const addKey = (key: string) => {
      const figures = figuresOf(key);
      if (figures) this.add(key, figures);
    };
    await runPaced(forEachInSteps(keys, addKey));
    return this.finish();
  }

  finish(): AggregateReading {
    const byRank = (a: Entry, b: Entry) => b.rank - a.rank || (a.key < b.key ? -1 : 1);
    const kept = [...this.#heaviestNow.items, ...this.#heaviest.items.toSorted(byRank)];
    for (const { figures } of kept.splice(this.#maxKeys)) this.#omit(figures);
    const rows = kept
      .sort((a, b) => this.#weightOf(b.figures) - this.#weightOf(a.figures) || byRank(a, b))
      .map(({ key, figures }) => this.#row(key, figures));
    if (this.#omitted > 0) rows.push(this.#row(OTHER, this.#other));
    return { ...this.#heading, rows, omitted: this.#omitted };
  }

  #weightOf({ count, sum }: Figures): number {
    return this.#heading.kind === 'mean' ? count : Math.abs(sum);
  }

  #omit(figures: Figures): void {
    merge(this.#other, figures);
    this.#omitted++;
  }

  #row(key: string, figures: Figures): AggregateReading['rows'][number] {
    const { count, sum } = figures;
    const mean = count > 0 ? { mean: sum / count } : undefined;
    return { key, figures: { ...(this.#heading.kind === 'mean' ? { count } : figures), ...mean } };
  }
}
