// What exporters and the dashboard are told: an aggregate's heaviest keys, and the rest as one row.
import { forEachInSteps, OTHER, runPaced } from '@tallyring/core/internal';
import { Heap, type Ranked } from './heap.ts';

export interface AggregateReading {
  kind: 'meter' | 'collection' | 'mean';
  /** Whether every process reads the same figures, so that they must not be summed over processes. */
  shared: boolean;
  /** The period that the figures cover, in epoch milliseconds; `null` for all time. */
  period: { start: number; end: number } | null;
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

/** Takes each key once, and holds only the heaviest `maxKeys`. */
export class Summary {
  readonly #heading: Heading;
  readonly #maxKeys: number;
  readonly #heaviest = new Heap<Ranked & { key: string; figures: Figures }>();
  readonly #other: Figures = { count: 0, sum: 0 };
  #omitted = 0;

  constructor(heading: Heading, maxKeys: number) {
    this.#heading = heading;
    this.#maxKeys = maxKeys;
  }

  add(key: string, figures: Figures): void {
    const rank = this.#weightOf(figures);
    const { items, lowest } = this.#heaviest;
    const isFull = items.length >= this.#maxKeys;
    if (!canBeLabel(key) || (isFull && !(lowest && rank > lowest.rank))) {
      this.#omit(figures);
      return;
    }
    if (isFull && lowest) {
      this.#heaviest.remove(lowest);
      this.#omit(lowest.figures);
    }
    this.#heaviest.push({ key, figures, rank, heapIndex: 0 });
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
    const rows = this.#heaviest.items
      .toSorted((a, b) => b.rank - a.rank || (a.key < b.key ? -1 : 1))
      .map(({ key, figures }) => this.#row(key, figures));
    if (this.#omitted > 0) rows.push(this.#row(OTHER, this.#other));
    return { ...this.#heading, rows, omitted: this.#omitted };
  }

  /** A window that has just begun says little about which keys are heavy, so the one before counts too. */
  #weightOf({ count, sum, previousSum = 0 }: Figures): number {
    return this.#heading.kind === 'mean' ? count : Math.abs(sum) + Math.abs(previousSum);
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
