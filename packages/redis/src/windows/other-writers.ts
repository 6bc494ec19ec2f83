import { HOUR } from '@tallyring/core/internal';
import { CHECK_MS } from '../recovery/kept-batches.ts';
import { parseReceipt } from '../recovery/receipts.ts';

/** Each costs Redis a lookup in every exchange. */
const MAX_WATCHED = 32;
/** A writer that runs has looked at its receipt by then, and sent its batches again. */
const GRACE_MS = 1.5 * CHECK_MS.most;
/** How long a receipt that stays the same is watched: past Redis's next save. */
const WATCH_MS = 2 * HOUR;

interface Watched {
  /** The highest that its receipt has shown. */
  events: number;
  changedAt: number;
  hasEnded: boolean;
  /** Its receipt rose in the latest exchange, so it can probably look after itself. */
  isRunning: boolean;
  behindSince?: number;
}

/**
 * The receipts of a collection's other writers. A process that has ended cannot notice that Redis
 * has lost its events, so those that saw its receipt do.
 */
export class OtherWriters {
  readonly #watched = new Map<string, Watched>();

  get ids(): string[] {
    return [...this.#watched.keys()];
  }

  /** Whether Redis lacks events that their writer may still send again. */
  get isBehind(): boolean {
    return [...this.#watched.values()].some(({ behindSince }) => behindSince !== undefined);
  }

  /** Takes pairs of writer and receipt. Gives whether one has gone back, and the events that are lost. */
  observe(pairs: (string | undefined)[]): { hasGoneBack: boolean; lost: number } {
    const now = performance.now();
    const found = { hasGoneBack: false, lost: 0 };
    for (let at = 0; at < pairs.length; at += 2) {
      const id = pairs[at] as string;
      const { number: events, note } = parseReceipt(pairs[at + 1]);
      const known = this.#watched.get(id);
      if (known && events < known.events) {
        // A reader may last have looked so long ago that the receipt has been deleted for its age.
        if (known.behindSince === undefined && now - known.changedAt > 24 * HOUR) {
          this.#watched.delete(id);
          continue;
        }
        found.hasGoneBack ||= known.behindSince === undefined;
        known.behindSince ??= now;
        if (!known.hasEnded && now - known.behindSince < GRACE_MS) continue;
        found.lost += known.events - events;
        this.#watched.delete(id);
      } else {
        const changedAt = events === known?.events ? known.changedAt : now;
        const hasEnded = note === 'ended';
        const isRunning = !hasEnded && known !== undefined && events > known.events;
        this.#watched.set(id, { events, changedAt, hasEnded, isRunning });
      }
    }
    this.#trim(now);
    return found;
  }

  clear(): void {
    this.#watched.clear();
  }

  /** Running writers give way first, and then those that Redis has had the longest to save. */
  #trim(now: number): void {
    const settled = [...this.#watched].filter(([, { behindSince }]) => behindSince === undefined);
    settled.sort(
      ([, a], [, b]) => Number(b.isRunning) - Number(a.isRunning) || a.changedAt - b.changedAt,
    );
    for (const [id, { changedAt }] of settled) {
      if (this.#watched.size > MAX_WATCHED || now - changedAt > WATCH_MS) this.#watched.delete(id);
    }
  }
}
