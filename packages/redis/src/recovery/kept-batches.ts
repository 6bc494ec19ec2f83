import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { DAY, HOUR, MINUTE, SECOND } from '@tallyring/core/internal';
import { RECEIPT_MS } from './receipts.ts';

/** What a writer sends in one script. It covers the numbers after `from`, up to `through`. */
export interface Batch {
  readonly from: number;
  readonly through: number;
  /** None has a line break. */
  readonly args: string[];
}

interface Kept {
  readonly from: number;
  readonly through: number;
  readonly packed: Uint8Array;
  sentAt: number;
}

// By default Redis saves after a minute with 10,000 changes, after five with 100, and else hourly.
// So only a writer that sends little needs to look far back.
const MAX_BYTES = 64e6;
const BOUNDS = [
  { ms: 3 * MINUTE, bytes: MAX_BYTES },
  { ms: 10 * MINUTE, bytes: 8e6 },
  { ms: 2 * HOUR, bytes: 1e6 },
];
/** What a batch takes beside its content. */
const OVERHEAD_BYTES = 320;

/** An idle writer asks for its receipt less and less often, within these bounds. */
export const CHECK_MS = { least: 2 * SECOND, most: MINUTE };

const bytesOf = ({ packed }: Kept) => packed.length + OVERHEAD_BYTES;

/** A writer's recent batches, compressed, to send again if Redis goes back. */
export class KeptBatches {
  #batches: Kept[] = [];
  #bytes = 0;
  #latestAt = Date.now();
  /** The numbers that were last given as lost, which a second rollback must not give again. */
  #lost = { from: 0, through: 0 };

  /** The milliseconds until an idle writer should look at its receipt; `Infinity` if nothing is kept. */
  get checkDelay(): number {
    const latest = this.#batches.at(-1);
    if (latest === undefined) return Infinity;
    const idle = performance.now() - latest.sentAt;
    return Math.min(CHECK_MS.most, Math.max(CHECK_MS.least, idle / 30));
  }

  add({ from, through, args }: Batch): void {
    // Copied, because zlib's result is a view of a larger buffer.
    const packed = new Uint8Array(deflateRawSync(args.join('\n'), { level: 1 }));
    const kept = { from, through, packed, sentAt: performance.now() };
    this.#batches.push(kept);
    this.#bytes += bytesOf(kept);
    this.#latestAt = Date.now();
    this.#dropWhile(() => this.#bytes > MAX_BYTES);
  }

  /** Call it only when Redis has just confirmed them all, so that nothing expires in an outage. */
  expire(): void {
    const now = performance.now();
    this.#dropWhile(({ sentAt }) =>
      BOUNDS.every(({ ms, bytes }) => now - sentAt > ms || this.#bytes > bytes),
    );
  }

  clear(): void {
    this.#dropWhile(() => true);
  }

  /** Whether Redis may have deleted this writer's receipt for its age. */
  get hasOutlivedReceipt(): boolean {
    return Date.now() - this.#latestAt > RECEIPT_MS - DAY;
  }

  /** How many of the numbers after `receipt` are kept. */
  countAfter(receipt: number): number {
    const [first, last] = [this.#batches[0], this.#batches.at(-1)];
    return first && last ? Math.max(0, last.through - Math.max(receipt, first.from)) : 0;
  }

  /** The first batch that `receipt` does not cover. */
  after(receipt: number): Batch | undefined {
    const index = this.#batches.findLastIndex(({ through }) => through <= receipt) + 1;
    const kept = this.#batches[index];
    if (kept === undefined) return undefined;
    kept.sentAt = performance.now();
    const { from, through, packed } = kept;
    return { from, through, args: inflateRawSync(packed).toString().split('\n') };
  }

  /**
   * Redis has gone back from `confirmed` to `receipt`. Gives how many of the numbers between are
   * no longer kept. `rest` is where those begin that the writer has not added here yet.
   */
  countLost(receipt: number, confirmed: number, rest = confirmed): number {
    const through = Math.min(this.#batches[0]?.from ?? rest, confirmed);
    if (through <= receipt) return 0;
    const known = Math.min(through, this.#lost.through) - Math.max(receipt, this.#lost.from);
    this.#lost = { from: receipt, through };
    return through - receipt - Math.max(0, known);
  }

  #dropWhile(isDropped: (oldest: Kept) => boolean): void {
    let count = 0;
    for (const kept of this.#batches) {
      if (!isDropped(kept)) break;
      this.#bytes -= bytesOf(kept);
      count++;
    }
    if (count > 0) this.#batches.splice(0, count);
  }
}
