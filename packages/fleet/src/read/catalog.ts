import { type Entry, parseArchive, parseEntry } from '../format/names.ts';

/** A whole or a copy of totals, and the unbroken run of changes after it. */
export type Chain = readonly [base: Entry, ...changes: Entry[]];

export const endOf = (chain: Chain): Entry => chain.at(-1) as Entry;

/** One member's records. */
export class Shelf {
  readonly entries: Entry[] = [];
  readonly #changes = new Map<number, Entry>();
  readonly #bases = new Map<Entry['kind'], Entry>();

  add(entry: Entry): void {
    this.entries.push(entry);
    if (entry.kind === 'change') this.#changes.set(entry.seq, entry);
    else if (entry.seq > (this.#bases.get(entry.kind)?.seq ?? 0))
      this.#bases.set(entry.kind, entry);
  }

  changesAfter(seq: number): Entry[] {
    const changes: Entry[] = [];
    for (let next = this.#changes.get(seq + 1); next; next = this.#changes.get(next.seq + 1)) {
      changes.push(next);
    }
    return changes;
  }

  /** The chain that reaches furthest. On a tie, the member's own. */
  chain(): Chain | undefined {
    const [own, copied] = (['whole', 'totals'] as const).map((kind): Chain | undefined => {
      const base = this.#bases.get(kind);
      return base && [base, ...this.changesAfter(base.seq)];
    });
    return !own || (copied && endOf(copied).seq > endOf(own).seq) ? copied : own;
  }
}

/** What a store held at one time, going by the names alone. */
export class Catalog {
  readonly time: number;
  readonly shelves = new Map<string, Shelf>();
  readonly archives: number[] = [];
  readonly foreign: string[] = [];
  /** Members that have a record which cannot be read. */
  readonly damaged = new Set<string>();
  #newestDamagedArchive = 0;

  constructor(time: number) {
    this.time = time;
  }

  add(name: string, readable: boolean): void {
    const entry = parseEntry(name);
    const archive = entry ? undefined : parseArchive(name);
    if (entry && readable) {
      const shelf = this.shelves.get(entry.id) ?? new Shelf();
      this.shelves.set(entry.id, shelf);
      shelf.add(entry);
    } else if (entry) this.damaged.add(entry.id);
    else if (archive === undefined) this.foreign.push(name);
    else if (readable) this.archives.push(archive);
    else this.#newestDamagedArchive = Math.max(this.#newestDamagedArchive, archive);
  }

  /** The last record of the member's chain. */
  endOf(id: string): Entry | undefined {
    return this.shelves.get(id)?.chain()?.at(-1);
  }

  get newestArchive(): number {
    return this.archives.reduce((newest, number) => Math.max(newest, number), 0);
  }

  /** Whether the archive that counts cannot be read, so that nobody knows who has been folded. */
  get archiveDamaged(): boolean {
    return this.#newestDamagedArchive > this.newestArchive;
  }
}
