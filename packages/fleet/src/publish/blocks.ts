// The blocks that a member's state lists. The tally is the checkpoint: a block that the store has lost is
// simply made again.
import { periodStart, SECOND, type Work } from '@tallyring/core/internal';
import { type Block, namesOf, recordsOf, TRACKS, type Track, windowOf } from '../format/blocks.ts';
import { inParts } from '../format/record.ts';
import { longestLag } from '../replica/member.ts';
import type { TallyState } from './lock.ts';
import { PeriodReader, type Round } from './periods.ts';

/** Another thread can be held up between reading the clock and writing, so a period may change this late. */
const GRACE = 2 * SECOND;
/** A tally keeps a window's periods for a little longer, which leaves time for a round to reach them. */
const SPARE = 5 * SECOND;
/** Blocks outlast their window by this as well, for reads that take a while. */
const MARGIN = 10 * SECOND;
/** A store's work for a block besides its bytes, as bytes. */
const BLOCK_COST = 2048;

interface Listed extends Block {
  readonly checksums: string;
  /** The tally's time when its period was last read. */
  readAt: number;
}

export class BlockWriter {
  readonly periods: PeriodReader;
  readonly #id: string;
  readonly #reader: TallyState['reader'];
  readonly #interval: number;
  /** By track, and then by start. */
  readonly #listed = new Map(TRACKS.map((track) => [track, new Map<number, Listed>()]));
  /** By track: every period before this is final, with a block or empty. */
  readonly #finalUntil = new Map<Track, number>();

  constructor(id: string, { reader }: TallyState, interval: number) {
    this.periods = new PeriodReader(reader, id.slice(-8));
    this.#id = id;
    this.#reader = reader;
    this.#interval = interval;
  }

  listed(): Block[] {
    return [...this.#listed.values()].flatMap((blocks) => [...blocks.values()]);
  }

  /** The next round makes these again, if the tally still has them. */
  forget(missing: ReadonlySet<string>): void {
    for (const block of this.listed()) {
      if (!namesOf(this.#id, block).some((name) => missing.has(name))) continue;
      this.#listed.get(block.track)!.delete(block.start);
      this.#finalUntil.delete(block.track);
    }
  }

  /** Adds the blocks that are new or have changed. False if it stopped at `maxBytes` of a backlog. */
  *update(round: Round, maxBytes: number): Work<boolean> {
    const { now } = round;
    const { exactWindow, startTime, shards } = this.#reader;
    const grace = shards.used().length > 1 ? GRACE : 0;
    let room = maxBytes;
    for (const [track, listed] of this.#listed) {
      const { stream, level, period } = track;
      const oldest = now - windowOf(track, exactWindow);
      for (const block of listed.values()) {
        if (block.start + period > oldest - longestLag(this.#interval) - MARGIN) continue;
        listed.delete(block.start);
        round.unlisted.push(...namesOf(this.#id, block));
      }
      // A window of arrivals slides, so it also needs the period that it only overlaps.
      const kept = periodStart(oldest - SPARE, period) + (stream === 'arrivals' ? 0 : period);
      const first = Math.max(kept, this.#finalUntil.get(track) ?? periodStart(startTime, period));
      // An open minute or hour is read from the finer blocks.
      const last = level === 0 || stream === 'keys' ? now : now - period;
      for (let start = first; start <= last; start += period) {
        const finalAt = start + period + grace;
        // Only the event loop has figures after the latest request.
        const isEmpty = stream !== 'arrivals' && start > shards.newest();
        if (!isEmpty && (listed.get(start)?.readAt ?? -Infinity) < finalAt) {
          if (room <= 0 && finalAt <= now - SPARE) return false;
          const bytes = yield* this.#make(track, start, round);
          if (finalAt <= now) room -= bytes;
        }
        if (finalAt <= now) this.#finalUntil.set(track, start + period);
      }
    }
    return true;
  }

  /** Gives the bytes that it added. */
  *#make(track: Track, start: number, round: Round): Work<number> {
    const { seq, now, offset } = round;
    const end = start + track.period;
    const known = this.#listed.get(track)!.get(start);
    const parts = yield* inParts({}, this.periods[track.stream](track, start, round));
    const checksums = String(parts.map(({ checksum }) => checksum));
    // Nearly all blocks then have revision 0, which keeps their list short.
    const hasJustClosed = end <= now && (known?.readAt ?? -Infinity) < end;
    if (known) known.readAt = now;
    if (parts.length === 0 || (checksums === known?.checksums && !hasJustClosed)) return 0;

    const storeStart = periodStart(Math.min((start + end) / 2, now) + offset, track.period);
    const revision = hasJustClosed ? 0 : seq;
    const block = { track, start, storeStart, revision, parts: parts.length };
    this.#listed.get(track)!.set(start, { ...block, checksums, readAt: now });
    if (known) round.unlisted.push(...namesOf(this.#id, known));
    const records = recordsOf(this.#id, block, parts);
    round.blocks.push(...records);
    return records.reduce((sum, { text }) => sum + text.length, BLOCK_COST);
  }
}
