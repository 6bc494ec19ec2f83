// Lists and reads records. One that is foreign, damaged or too new is reported once, and then passed
// over; it is tried again each minute, in case it has been mended.
import { isLoopBusy, MINUTE, runPaced, type Work } from '@tallyring/core/internal';
import { decode, RECORD_LENGTH, type Schema, type StoredRecord } from '../format/record.ts';
import { ARCHIVE_RECORD, MEMBER_RECORD } from '../format/v1.ts';
import type { StoreClient } from '../store/client.ts';
import { Catalog } from './catalog.ts';

/** With `RECORD_LENGTH`, this keeps one reply from holding up Redis or this process. */
const MAX_RECORDS_PER_CALL = 32;
/** On a busy loop, where each round trip takes a turn, this many records are asked for ahead. */
const MAX_AHEAD = 128;

export class Records {
  readonly store: StoreClient;
  readonly report: (error: unknown) => void;
  /** Counts the records that had gone when they were fetched: the catalog was out of date. */
  missed = 0;
  /** By name: when it was last tried. */
  readonly #unreadable = new Map<string, number>();
  /** The records that are about to be read, and those of them that have been asked for. */
  #expected: string[] = [];
  readonly #ahead = new Map<string, ReturnType<StoreClient['get']>>();

  constructor(store: StoreClient, report: (error: unknown) => void) {
    this.store = store;
    this.report = report;
  }

  async catalog(): Promise<Catalog> {
    const { names, time } = await this.store.list();
    const catalog = new Catalog(time);
    function* fill(): Work<void> {
      for (const [at, name] of names.entries()) {
        catalog.add(name);
        if (at % 128 === 0) yield;
      }
      for (const { log, summaries } of catalog.members.values()) {
        log.sort((a, b) => a.seq - b.seq);
        summaries.sort((a, b) => a.seq - b.seq || a.completed - b.completed);
        yield;
      }
    }
    await runPaced(fill());
    for (const name of this.#unreadable.keys())
      if (!names.includes(name)) this.#unreadable.delete(name);
    for (const name of catalog.others) {
      if (MEMBER_RECORD.test(name) || ARCHIVE_RECORD.test(name)) continue;
      this.#skip(name, 'it is not named like a tallyring record');
    }
    return catalog;
  }

  isUnreadable(name: string): boolean {
    return this.#unreadable.has(name);
  }

  /** False for an unreadable record that was tried less than a minute ago. */
  isWorthTrying(name: string): boolean {
    const tried = this.#unreadable.get(name);
    return tried === undefined || Math.abs(this.store.now() - tried) >= MINUTE;
  }

  /** The reason to give for totals that lack this record. */
  lacking(name: string): string {
    return `${JSON.stringify(name)} in ${this.store.label} cannot be read: mend or remove it`;
  }

  /** On a busy loop, asks for these records before they are read. Resolves once they have come. */
  async prefetch(names: readonly string[]): Promise<void> {
    if (!isLoopBusy()) return;
    const wanted = names.filter((name) => !this.#ahead.has(name));
    const asking = wanted.slice(0, MAX_AHEAD - this.#ahead.size).map((name) => {
      const texts = this.store.get([name]);
      this.#ahead.set(name, texts);
      return texts.catch(() => this.#ahead.delete(name));
    });
    await Promise.all(asking);
  }

  dropPrefetched(): void {
    this.#ahead.clear();
  }

  /** Runs a read that will ask for these records, in about this order. */
  async expecting(names: string[], read: () => Promise<void>): Promise<void> {
    this.#expected = names;
    void this.prefetch(names);
    try {
      await read();
    } finally {
      this.#expected = [];
      this.dropPrefetched();
    }
  }

  async #fetch(names: string[]): ReturnType<StoreClient['get']> {
    const from = this.#ahead.size === 0 ? this.#expected.indexOf(names[0]!) : -1;
    if (from >= 0) void this.prefetch(this.#expected.slice(from));
    const asked = names.map((name) => this.#ahead.get(name));
    for (const name of names) this.#ahead.delete(name);
    if (asked.includes(undefined)) return this.store.get(names);
    return (await Promise.all(asked)).map((texts) => texts![0]);
  }

  /** Leaves out those that have gone or cannot be read. The caller may stop early. */
  async *each<Entry extends { name: string }, Head, Row>(
    entries: readonly Entry[],
    schema: Schema<Head, Row>,
  ): AsyncGenerator<[Entry, StoredRecord<Head, Row>]> {
    const wanted = entries.filter(({ name }) => this.isWorthTrying(name));
    for (let size = 1, longest = 1; wanted.length > 0; ) {
      const batch = wanted.splice(0, size);
      const texts = await this.#fetch(batch.map(({ name }) => name));
      for (const [at, entry] of batch.entries()) {
        const text = texts[at];
        if (typeof text === 'string') longest = Math.max(longest, text.length);
        const record = await this.#decode(entry.name, text, schema);
        if (record) yield [entry, record];
      }
      size = Math.min(MAX_RECORDS_PER_CALL, 4 * size, Math.ceil(RECORD_LENGTH / longest));
    }
  }

  async one<Head, Row>(name: string, schema: Schema<Head, Row>) {
    for await (const [, record] of this.each([{ name }], schema)) return record;
    return undefined;
  }

  async #decode<Head, Row>(
    name: string,
    text: string | Error | undefined,
    schema: Schema<Head, Row>,
  ) {
    if (text === undefined) {
      this.missed++;
      return undefined;
    }
    try {
      if (typeof text !== 'string') throw text;
      const record = await decode(name, text, schema);
      this.#unreadable.delete(name);
      return record;
    } catch (error) {
      this.#skip(name, (error as Error).message);
      return undefined;
    }
  }

  #skip(name: string, reason: string): void {
    if (!this.#unreadable.has(name)) {
      this.report(new Error(`Skipped ${JSON.stringify(name)} in ${this.store.label}: ${reason}`));
    }
    this.#unreadable.set(name, this.store.now());
  }
}
