// Lists and reads records. One that is foreign, damaged or too new is reported once, and then passed
// over; it is tried again each minute, in case it has been mended.
import { MINUTE, runPaced, type Work } from '@tallyring/core/internal';
import { decode, RECORD_LENGTH, type Schema, type StoredRecord } from '../format/record.ts';
import { ARCHIVE_RECORD, MEMBER_RECORD } from '../format/v1.ts';
import type { StoreClient } from '../store/client.ts';
import { Catalog } from './catalog.ts';

/** With `RECORD_LENGTH`, this keeps one reply from holding up Redis or this process. */
const MAX_RECORDS_PER_CALL = 32;

export class Records {
  readonly store: StoreClient;
  readonly report: (error: unknown) => void;
  /** Counts the records that had gone when they were fetched: the catalog was out of date. */
  missed = 0;
  /** By name: when it was last tried. */
  readonly #unreadable = new Map<string, number>();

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

  /** Leaves out those that have gone or cannot be read. The caller may stop early. */
  async *each<Entry extends { name: string }, Head, Row>(
    entries: readonly Entry[],
    schema: Schema<Head, Row>,
  ): AsyncGenerator<[Entry, StoredRecord<Head, Row>]> {
    const wanted = entries.filter(({ name }) => this.isWorthTrying(name));
    for (let size = 1, longest = 1; wanted.length > 0; ) {
      const batch = wanted.splice(0, size);
      const texts = await this.store.get(batch.map(({ name }) => name));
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
