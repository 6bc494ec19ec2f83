// Reads records. One that is damaged or too new is reported once, and passed over.
import { HOUR, MINUTE, runPaced, type Work } from '@tallyring/core/internal';
import { decode, type StoredRecord } from '../format/record.ts';
import { NAMES_PER_CALL, type Store } from '../store/client.ts';
import type { Folder } from '../store/store.ts';

/** How often a read starts over, if blocks keep going before they are fetched. */
const TRIES = 4;

type Decoder = (name: string, text: string) => Work<StoredRecord<unknown, unknown>>;

const decoded = (work: ReturnType<Decoder>) => runPaced(work).catch((error: Error) => error);

export class Records {
  readonly store: Store;
  readonly report: (error: unknown) => void;
  /** By name: the records that were gone or damaged when they were last tried, and when that was. */
  readonly #faults = new Map<string, { at: number; isDamaged: boolean }>();
  /** Whether a block has been found gone for the first time. */
  #hasMissed = false;

  constructor(store: Store, report: (error: unknown) => void) {
    this.store = store;
    this.report = report;
  }

  /** Repeats a read that misses a block, since the state that named it may have been replaced. */
  async untilSettled(read: () => Promise<void>): Promise<void> {
    const now = this.store.now();
    for (const [name, { at }] of this.#faults) if (now - at > HOUR) this.#faults.delete(name);
    for (let tries = 0; tries === 0 || (tries < TRIES && this.#hasMissed); tries++) {
      this.#hasMissed = false;
      await read();
    }
  }

  readonly isDamaged = (name = ''): boolean => this.#faults.get(name)?.isDamaged === true;

  hasJustFailed(name: string): boolean {
    return Math.abs(this.store.now() - (this.#faults.get(name)?.at ?? Infinity)) < MINUTE;
  }

  /** Why figures that need this record are outdated. */
  lacking(name: string): string {
    const fault = this.isDamaged(name) ? 'cannot be read: mend or remove it' : 'is missing';
    return `${JSON.stringify(name)} in ${this.store.label} ${fault}`;
  }

  async one<Head, Row>(folder: Folder, name: string, read?: Decoder) {
    for await (const record of this.each<Head, Row>(folder, [name], read)) return record;
    return undefined;
  }

  /** Leaves out those that have gone or cannot be read. */
  async *each<Head, Row>(folder: Folder, names: readonly string[], read: Decoder = decode) {
    for (let at = 0; at < names.length; ) {
      for (const text of await this.store.get(folder, names.slice(at, at + NAMES_PER_CALL))) {
        const name = names[at++]!;
        const record = typeof text === 'string' ? await decoded(read(name, text)) : text;
        if (record instanceof Error) this.skip(name, record.message);
        else if (record) {
          this.#faults.delete(name);
          yield record as StoredRecord<Head, Row>;
        } else {
          this.#hasMissed ||= folder === 'blocks' && !this.#faults.has(name);
          this.#faults.set(name, { at: this.store.now(), isDamaged: false });
        }
      }
    }
  }

  skip(name: string, reason: string): void {
    const message = `Skipped ${JSON.stringify(name)} in ${this.store.label}: ${reason}`;
    if (!this.isDamaged(name)) this.report(new Error(message));
    this.#faults.set(name, { at: this.store.now(), isDamaged: true });
  }
}
