import { COUNT, detach, MAX, MIN, Panes, type Ranked, SUM } from '@tallyring/aggregates/internal';
import type { Batch } from '../recovery/kept-batches.ts';
import { PAGE } from './scripts.ts';

/** A batch has this many arguments for each pane of a key: its start, its field and its totals. */
export const ENTRY = 3;

/** One key, and its events that are not in a batch yet. */
export class PendingKey implements Ranked {
  readonly key: string;
  /** The start of the latest pane that this process has written to. */
  newest: number;
  /** What `newest` was when it was last looked at, so that a write need not move it in the heap. */
  rank: number;
  heapIndex = 0;
  /** Whether it counts among the keys of the open windows. */
  isOpen = false;
  // Most keys have one pane waiting. It is held here, so that their writes allocate nothing.
  start = 0;
  count = 0;
  sum = 0;
  min = 0;
  max = 0;
  others: Panes | undefined;

  constructor(key: string, start: number) {
    this.key = detach(key);
    this.newest = start;
    this.rank = start;
  }

  get isEmpty(): boolean {
    return this.count === 0 && this.others === undefined;
  }

  has(start: number): boolean {
    return (this.count > 0 && start === this.start) || (this.others?.has(start) ?? false);
  }

  /** Gives the number of panes that this made, 0 or 1. */
  add(start: number, value: number): number {
    if (start > this.newest) this.newest = start;
    if (this.isEmpty) {
      this.start = start;
      this.count = 1;
      this.sum = this.min = this.max = value;
      return 1;
    }
    if (this.count > 0 && start === this.start) {
      this.count++;
      this.sum += value;
      if (value < this.min) this.min = value;
      if (value > this.max) this.max = value;
      return 0;
    }
    this.others ??= new Panes();
    const before = this.others.size;
    this.others.add(start, 1, value, value, value);
    return this.others.size - before;
  }

  /** Moves as many panes as a batch's `args` have room for. Gives the number of their events. */
  moveTo(args: string[]): number {
    const { key, others } = this;
    let events = 0;
    function put(start: number, count: number, ...figures: unknown[]): boolean {
      if (args.length === PAGE * ENTRY) return false;
      args.push(`${start}`, JSON.stringify(key), `${count} ${figures.join(' ')}`);
      events += count;
      return true;
    }
    if (this.count > 0 && put(this.start, this.count, this.sum, this.min, this.max)) this.count = 0;
    this.others = undefined;
    others?.forEach(-Infinity, Infinity, (chunk, at) => {
      const [start, count] = [chunk[at] as number, chunk[at + COUNT] as number];
      if (put(start, count, chunk[at + SUM], chunk[at + MIN], chunk[at + MAX])) return true;
      others.dropBefore(start);
      this.others = others;
      return false;
    });
    return events;
  }
}

export function entryAt({ args }: Batch, index: number) {
  const [start, field, totals] = args.slice(ENTRY * index, ENTRY * (index + 1)) as [
    string,
    string,
    string,
  ];
  return {
    start: Number(start),
    key: JSON.parse(field) as string,
    count: Number.parseInt(totals, 10) || 0,
  };
}

/** Redis skips an entry with no totals. It keeps its place, by which a receipt names the others. */
export function blankEntry({ args }: Batch, index: number): void {
  args[ENTRY * index + 2] = '';
}
