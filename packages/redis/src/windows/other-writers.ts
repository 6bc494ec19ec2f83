import { HOUR, MINUTE } from '@tallyring/core/internal';
import { CHECK_MS } from '../recovery/kept-batches.ts';
import { parseReceipt } from '../recovery/receipts.ts';

/** Each costs Redis a lookup in every exchange. In a larger fleet, writers watch different ones. */
const MAX_WATCHED = 32;
/** A writer that runs has looked at its receipt by then, and sent its batches again. */
const GRACE_MS = 1.5 * CHECK_MS.most;
/** How long a receipt that stays the same is watched: past Redis's next save, or its busy ones. */
const WATCH_MS = { withRoom: 2 * HOUR, whenFull: 10 * MINUTE };

interface Watched {
  /** The highest that its receipt has shown. */
  events: number;
  changedAt: number;
  hasEnded: boolean;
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
      } else if (known || this.#watched.size < MAX_WATCHED) {
        const changedAt = events === known?.events ? known.changedAt : now;
        this.#watched.set(id, { events, changedAt, hasEnded: note === 'ended' });
      }
    }
    const limit = this.#watched.size < MAX_WATCHED ? WATCH_MS.withRoom : WATCH_MS.whenFull;
    for (const [id, { changedAt, behindSince }] of this.#watched) {
      if (behindSince === undefined && now - changedAt > limit) this.#watched.delete(id);
    }
    return found;
  }

  clear(): void {
    this.#watched.clear();
  }
}
