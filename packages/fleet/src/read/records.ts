// Reads records. One that is foreign, damaged or too new is reported once, and then passed over
// until it has been mended.
import { MINUTE } from '@tallyring/core/internal';
import { archiveName, type Entry, parseArchive, parseEntry } from '../format/names.ts';
import { decode, type StoredRecord } from '../format/record.ts';
import { isArchiveHead, isMemberHead, type MemberHead } from '../format/schema.ts';
import type { Link } from '../link.ts';
import { eachPaced } from '../pacing.ts';
import { Catalog } from './catalog.ts';

/** Small enough that one reply holds up neither Redis nor this process. */
const CHANGES_PER_CALL = 128;
/** How often a read starts again because a record was replaced under it. */
const TRIES = 5;

/** The catalog named a record that has since gone, or has turned out to be unreadable. */
export class Outdated extends Error {
  readonly gone: boolean;

  constructor(message: string, gone: boolean) {
    super(message);
    this.gone = gone;
  }
}

function* batchesOf(entries: readonly Entry[]): Generator<Entry[]> {
  let batch: Entry[] = [];
  for (const entry of entries) {
    batch.push(entry);
    if (entry.kind === 'change' && batch.length < CHANGES_PER_CALL) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

export class Records {
  readonly #link: Link;
  readonly #report: (error: Error) => void;
  #skipped = new Set<string>();
  #retriedAt = -Infinity;

  constructor(link: Link, report: (error: Error) => void) {
    this.#link = link;
    this.#report = report;
  }

  async catalog(): Promise<Catalog> {
    const { names, time } = await this.#link.list();
    await this.#retrySkipped(time);
    const catalog = new Catalog(time);
    const skipped = new Set<string>();
    await eachPaced(chunksOf(names), (chunk) => {
      for (const name of chunk) {
        if (this.#skipped.has(name)) skipped.add(name);
        catalog.add(name, !skipped.has(name));
      }
    });
    this.#skipped = skipped;
    for (const name of catalog.foreign) this.#skip(name, 'it is not named like a tallyring record');
    return catalog;
  }

  async #retrySkipped(time: number): Promise<void> {
    // While nothing is skipped the minute keeps restarting, so a new skip waits before its retry.
    if (this.#skipped.size > 0 && Math.abs(time - this.#retriedAt) < MINUTE) return;
    this.#retriedAt = time;
    for (const name of [...this.#skipped]) {
      const isHead = parseEntry(name) ? isMemberHead : parseArchive(name) && isArchiveHead;
      if (!isHead) continue;
      const [text] = await this.#link.get([name]);
      await this.#decode<unknown>(name, text, isHead).then(
        () => this.#skipped.delete(name),
        () => {},
      );
    }
  }

  /** Runs `read` on a new catalog, and again for as long as the catalog proves out of date. */
  async withCatalog(read: (catalog: Catalog) => Promise<void>): Promise<Catalog> {
    for (let tries = 1; ; ) {
      const catalog = await this.catalog();
      try {
        await read(catalog);
        return catalog;
      } catch (error) {
        if (!(error instanceof Outdated) || (error.gone && ++tries > TRIES)) throw error;
      }
    }
  }

  async *read(entries: readonly Entry[]): AsyncGenerator<[Entry, StoredRecord<MemberHead>]> {
    for (const batch of batchesOf(entries)) {
      const texts = await this.#link.get(batch.map(({ name }) => name));
      for (const [at, entry] of batch.entries()) {
        yield [entry, await this.#decode(entry.name, texts[at], isMemberHead)];
      }
    }
  }

  async archive(number: number) {
    const name = archiveName(number);
    const [text] = await this.#link.get([name]);
    return { ...(await this.#decode(name, text, isArchiveHead)), text: text as string };
  }

  async #decode<Head>(
    name: string,
    text: string | Error | undefined,
    isHead: (head: unknown) => head is Head,
  ): Promise<StoredRecord<Head>> {
    if (text === undefined) throw new Outdated(`${name} went from ${this.#link.label}`, true);
    try {
      if (typeof text !== 'string') throw text;
      return await decode(name, text, isHead);
    } catch (error) {
      this.#skip(name, (error as Error).message);
      throw new Outdated(`${name} in ${this.#link.label} cannot be read`, false);
    }
  }

  #skip(name: string, reason: string): void {
    if (this.#skipped.has(name)) return;
    this.#skipped.add(name);
    this.#report(new Error(`Skipped ${JSON.stringify(name)} in ${this.#link.label}: ${reason}`));
  }
}

function* chunksOf(names: readonly string[]): Generator<string[]> {
  for (let at = 0; at < names.length; at += 256) yield names.slice(at, at + 256);
}
