// One tier of a shard's history: the closed periods of all series, in the order that they were
// written, in a circular list of pages. Each series' records are chained from its newest one.
//
// Assumes one writer. A record is written, and then published as its series' newest; if the writer
// dies in between, no chain leads to it. It never changes until it has been retired and its page is
// reused, which raises the page's sequence number first. Readers check that number and never wait.
import { MAX_PACKED_BYTES, pack, packedLength, packedStart } from '../histogram/packing.ts';
import type { Period } from '../histogram/period.ts';
import { SECOND } from '../options/duration.ts';
import type { Tier } from '../query/reader.ts';
import type { Arena } from './arena.ts';
import { recheck } from './epochs.ts';
import { HEADER, LOG_PAGE, PAGE_WORDS, pageOf, RECORD, SERIES } from './layout.ts';

const { sequence: SEQUENCE, next: NEXT, end: END, records: RECORDS } = LOG_PAGE;
const { previous: PREVIOUS, series: OWNER, period: PERIOD } = RECORD;

const wordsFor = (bytes: number) => (bytes + 3) >> 2;
/** Sequence numbers wrap. */
const isLater = (sequence: number, than: number) => ((sequence - than) | 0) > 0;

/** Packed periods in private memory, each beginning at a whole word. */
export class Copies {
  words = new Int32Array(PAGE_WORDS);
  bytes = new Uint8Array(this.words.buffer);
  /** In words. */
  length = 0;

  /** Makes room for one more. */
  reserve(): void {
    if (this.length + PAGE_WORDS <= this.words.length) return;
    const longer = new Int32Array(this.words.length * 2);
    longer.set(this.words);
    this.words = longer;
    this.bytes = new Uint8Array(longer.buffer);
  }

  /** The word after the period that begins at that word. */
  after(word: number): number {
    return word + wordsFor(packedLength(this.bytes, word * 4));
  }
}

const draftWords = new Int32Array(wordsFor(MAX_PACKED_BYTES));
const draft = new Uint8Array(draftWords.buffer);
/** Holds a packed period's length and start, whatever they are. */
const LEADING_WORDS = 3;

export class HistoryLog {
  readonly #arena: Arena;
  /** The header's words for the page being written and for the oldest record. */
  readonly #page: number;
  readonly #tail: number;
  /** A series' word for its newest record. */
  readonly #newest: number;
  /** A record's start is packed as the number of its period, which takes fewer bytes. */
  readonly #scale: number;

  constructor(arena: Arena, tier: Tier) {
    this.#arena = arena;
    this.#page = HEADER.words.logPages + tier.index;
    this.#tail = HEADER.words.logTails + tier.index;
    this.#newest = SERIES.words.newest + tier.index;
    this.#scale = tier.period / SECOND;
  }

  /** Throws if the shard is full. */
  append(series: number, start: number, period: Period): void {
    const size = wordsFor(pack(period, start / this.#scale, draft, 0));
    const page = this.#pageWithRoom(PERIOD + size);
    const { words } = this.#arena;
    const record = words[page + END]!;
    words[record + PREVIOUS] = words[series + this.#newest]!;
    words[record + OWNER] = series;
    for (let word = 0; word < size; word++) words[record + PERIOD + word] = draftWords[word]!;
    words[page + END] = record + PERIOD + size;
    Atomics.store(words, series + this.#newest, record);
  }

  #pageWithRoom(size: number): number {
    const arena = this.#arena;
    const page = arena.reach(arena.words[this.#page]!);
    if (page !== 0 && arena.words[page + END]! + size < page + PAGE_WORDS) return page;

    const following = page === 0 ? 0 : arena.reach(arena.words[page + NEXT]!);
    const reusable = page !== 0 && following !== pageOf(arena.words[this.#tail]!);
    const next = reusable ? following : arena.page('history');
    const { words } = arena;
    // An exchange, not a store: no overwritten record may be seen ahead of it.
    Atomics.exchange(words, next + SEQUENCE, page === 0 ? 0 : words[page + SEQUENCE]! + 1);
    words[next + END] = next + RECORDS;
    if (page === 0) {
      words[next + NEXT] = next;
      words[this.#tail] = next + RECORDS;
    } else if (!reusable) {
      words[next + NEXT] = following;
      words[page + NEXT] = next;
    }
    Atomics.store(words, this.#page, next);
    return next;
  }

  /** For the writer: the oldest record that is not retired, or 0. */
  oldest(): number {
    const arena = this.#arena;
    const writing = arena.words[this.#page]!;
    if (writing === 0) return 0;
    for (;;) {
      const tail = arena.reach(arena.words[this.#tail]!);
      const page = pageOf(tail);
      if (tail < arena.words[page + END]!) return tail;
      if (page === writing) return 0;
      arena.words[this.#tail] = arena.words[page + NEXT]! + RECORDS;
    }
  }

  /** Lets the oldest record's place be reused. */
  retire(record: number): void {
    const newest = this.seriesOf(record) + this.#newest;
    const { words } = this.#arena;
    if (words[newest] === record) Atomics.store(words, newest, 0);
    words[this.#tail] = record + PERIOD + wordsFor(packedLength(this.#leading(record), 0));
  }

  seriesOf(record: number): number {
    return this.#arena.reach(this.#arena.words[record + OWNER]!);
  }

  startOf(record: number): number {
    return packedStart(this.#leading(record), 0) * this.#scale;
  }

  /** Of the record that `copy` put at that word. */
  startOfCopy({ bytes }: Copies, word: number): number {
    return packedStart(bytes, word * 4) * this.#scale;
  }

  /** For the writer: the start of the series' newest record, or minus infinity. */
  newestStart(series: number): number {
    const record = this.#arena.reach(this.#arena.words[series + this.#newest]!);
    return record === 0 ? -Infinity : this.startOf(record);
  }

  #leading(record: number): Uint8Array {
    const { words } = this.#arena;
    for (let word = 0; word < LEADING_WORDS; word++) {
      draftWords[word] = words[record + PERIOD + word]!;
    }
    return draft;
  }

  /**
   * Copies the series' records that start from `from` and before `until`. Gives the start of its
   * newest record, in that range or not, or minus infinity.
   */
  copy(series: number, from: number, until: number, into: Copies): number {
    const arena = this.#arena;
    let record: number;
    let limit: number;
    do {
      const writing = arena.follow(this.#page);
      if (writing === 0) return -Infinity;
      limit = Atomics.load(arena.words, writing + SEQUENCE);
      record = arena.follow(series + this.#newest);
      // A later page was begun just now, and the record may be from before its reuse or after.
    } while (record !== 0 && isLater(Atomics.load(arena.words, pageOf(record) + SEQUENCE), limit));

    let newest = -Infinity;
    while (record !== 0) {
      const { words } = arena;
      const page = pageOf(record);
      const sequence = Atomics.load(words, page + SEQUENCE);
      if (isLater(sequence, limit)) break;
      into.reserve();
      const { words: copies, length } = into;
      const previous = words[record + PREVIOUS]!;
      copies[length] = words[record + PERIOD]!;
      // An overwritten record may claim any length.
      const size = Math.min(into.after(length) - length, page + PAGE_WORDS - record - PERIOD);
      for (let word = 1; word < size; word++)
        copies[length + word] = words[record + PERIOD + word]!;
      if (recheck(words, page + SEQUENCE) !== sequence) break;

      const start = this.startOfCopy(into, length);
      if (start > newest) newest = start;
      if (start < from) break;
      if (start < until) into.length += size;
      limit = sequence;
      record = arena.reach(previous);
    }
    return newest;
  }
}
