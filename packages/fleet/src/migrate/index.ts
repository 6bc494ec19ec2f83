// Imports what earlier releases store, or have stored, in formats 1 and 2. The rest of the package sees
// only a store that holds format 3.
//
// The old records are never changed: running members of those releases must find all that they expect.
// Whoever lists the states imports them if they have changed. A member stores the result, and last of all
// a marker that spares the others. A mere reader keeps it in memory.
import { hash } from 'node:crypto';
import { MINUTE, runPaced } from '@tallyring/core/internal';
import { inParts, stateOf } from '../format/record.ts';
import type { TotalRow } from '../format/state.ts';
import { Records } from '../replica/records.ts';
import { CALL_BYTES, type Listing, type Store } from '../store/client.ts';
import type { Folder, Named, StateChange } from '../store/store.ts';
import { readEach } from './checks.ts';
import { convert, type Imported } from './convert.ts';
import { entriesOf as entriesOf1, readFormat1 } from './format-1.ts';
import { entriesOf as entriesOf2, readFormat2 } from './format-2.ts';
import { OldFleet } from './old-fleet.ts';
import * as format1 from './schema-1.ts';
import * as format2 from './schema-2.ts';

const MARKER_NAME = 'import';
/** While old members run, they are imported this often. */
const WHILE_RUNNING = 10 * MINUTE;
/** How often a store with no old records, or with a damaged one, is looked at again. */
const RETRY = MINUTE;
/** How often an import starts over, if old members compact meanwhile. */
const TRIES = 3;

/** The latest import: of which records, and when. Its rows are the totals. */
interface Marker extends Imported {
  readonly digest: string;
  readonly time: number;
  /** Until when those records show an old member as running. */
  readonly runningUntil?: number;
}

const NAMES = [
  format1.MEMBER_RECORD,
  format1.ARCHIVE_RECORD,
  format2.MEMBER_RECORD,
  format2.SHARED_RECORD,
];

const digestOf = (names: readonly string[]) => hash('sha256', names.toSorted().join('\n'));
const withoutLogs = (names: readonly string[]) =>
  names.filter((name) => !/\.(log|change)$/.test(name));

class Importer {
  /** What has been imported and is not in the store, by name. */
  unstored: Partial<Record<Folder, ReadonlyMap<string, string>>> = {};
  /** Why an old record could not be read. */
  #unreadable: string | undefined;
  #runningUntil = 0;
  readonly #records: Records;
  readonly #isMember: boolean;
  /** The latest import that this process knows of. */
  #latest: Pick<Marker, 'digest' | 'time' | 'runningUntil'> | undefined;
  #emptyAt = -Infinity;

  constructor(records: Records, isMember: boolean) {
    this.#records = records;
    this.#isMember = isMember;
  }

  outdatedReason(now: number): string | undefined {
    if (this.#unreadable || now > this.#runningUntil) return this.#unreadable;
    const { label } = this.#records.store;
    return `members of an earlier release still publish to ${label}, and are counted in full once they have ended`;
  }

  async #listOld(): Promise<string[]> {
    const records = this.#records;
    const listings = await Promise.all([records.store.list('v1'), records.store.list('v2')]);
    return listings
      .flatMap(({ names }) => names)
      .filter((name) => {
        if (NAMES.some((form) => form.test(name))) return true;
        records.skip(name, 'it is not named like a tallyring record');
        return false;
      });
  }

  async #readRunningUntil(names: readonly string[], now: number): Promise<number> {
    let until = 0;
    const lastOf = (members: Map<string, { name: string }[]>) =>
      Array.from(members.values(), (entries) => entries.at(-1)!.name).filter(
        (name) => !name.endsWith('.retired'),
      );
    for (const each of [
      readEach(this.#records, lastOf(entriesOf1(names)), format1.MEMBER),
      readEach(this.#records, lastOf(entriesOf2(names)), format2.MEMBER),
    ]) {
      for await (const { head } of each) {
        if (head.state === 'live')
          until = Math.max(until, Math.min(now, head.time) + 2 * head.interval);
      }
    }
    return until;
  }

  async #isUpToDate(
    names: readonly string[],
    now: number,
    latest = this.#latest,
  ): Promise<boolean> {
    if (!latest) return false;
    const age = Math.abs(now - latest.time);
    const isSame = latest.digest === digestOf(names);
    this.#runningUntil = isSame
      ? (latest.runningUntil ?? 0)
      : await this.#readRunningUntil(names, now);
    if (isSame) return !this.#unreadable || age < RETRY;
    return age < WHILE_RUNNING && now <= this.#runningUntil;
  }

  /** Takes the listing of states while that is under way. Tells whether the store has changed since. */
  async update(listing: Promise<Listing>): Promise<boolean> {
    if (Math.abs(this.#records.store.now() - this.#emptyAt) < RETRY) return false;
    const [{ time: now, names: listed }, names] = await Promise.all([listing, this.#listOld()]);
    if (names.length === 0) {
      [this.#emptyAt, this.#unreadable] = [now, undefined];
      return false;
    }
    // The marker is gone after a loss, too.
    const isKept = listed.includes(MARKER_NAME) || this.unstored.states !== undefined;
    if (isKept && (await this.#isUpToDate(names, now))) return false;
    const marker = await this.#records.one<Marker, TotalRow>('states', MARKER_NAME);
    if (marker && !this.#unreadable && (await this.#isUpToDate(names, now, marker.head))) {
      [this.#latest, this.unstored] = [marker.head, {}];
      return true;
    }

    const { fleet, digest } = await this.#read(names, now);
    const { blocks, states, head, rows } = await runPaced(convert(fleet, marker, now));
    const byName = (all: readonly Named[]) =>
      new Map(all.map(({ name, text }) => [name, String(text)]));
    this.unstored = { states: byName(states), blocks: byName(blocks) };
    this.#unreadable = fleet.unreadable && this.#records.lacking(fleet.unreadable);
    this.#runningUntil = await this.#readRunningUntil(names, now);
    this.#latest = { digest, time: now, runningUntil: this.#runningUntil };
    if (!this.#isMember || fleet.unreadable) return false;
    const marked = { ...head, ...this.#latest };
    const [body] = await runPaced(inParts(marked, rows, Infinity));
    const next = stateOf(MARKER_NAME, (marker?.seq ?? 0) + 1, marked, body);
    await this.#store(blocks, [...states, next]).catch(this.#records.report);
    return true;
  }

  async #read(listed: readonly string[], now: number) {
    for (let tries = 1, names = listed; ; tries++) {
      const fleet = new OldFleet(this.#records);
      const older = await readFormat1(fleet, names);
      const copy = await readFormat2(fleet, names, now);
      // The copy outlasts a loss or removal of format 1's records.
      const { seq, head, rows } = copy && copy.seq > older.seq ? copy : older;
      if (seq > 0) fleet.addTotals(head, rows);
      const after = await this.#listOld();
      const isSettled = digestOf(withoutLogs(after)) === digestOf(withoutLogs(names));
      if (isSettled || tries === TRIES) return { fleet, digest: digestOf(names) };
      names = after;
    }
  }

  async #store(blocks: readonly Named[], states: readonly StateChange[]): Promise<void> {
    const { store } = this.#records;
    const requires = blocks.map(({ name }) => name);
    for (let from = 0, to = 0, bytes = 0; to < blocks.length; ) {
      bytes += blocks[to++]!.text.length;
      if (bytes < CALL_BYTES && to < blocks.length) continue;
      await store.write({ blocks: blocks.slice(from, to) });
      [from, bytes] = [to, 0];
    }
    const { missing } = await store.write({ requires, states });
    if (missing.length === 0) this.unstored = {};
  }
}

/** The store, as if what formats 1 and 2 hold were one more member. A mere reader's writes nothing. */
export function withOldFormats(
  store: Store,
  report: (error: unknown) => void,
  isMember: boolean,
): Store {
  const importer = new Importer(new Records(store, report), isMember);
  /** Records that are fetched along with a listing must be those that its import leaves. */
  let updating: Promise<boolean> | undefined;
  return {
    label: store.label,
    offset: () => store.offset(),
    now: () => store.now(),
    write: (change) => store.write(change),
    async list(folder) {
      const before = store.list(folder);
      if (folder !== 'states') return before;
      updating = importer.update(before).finally(() => {
        updating = undefined;
      });
      const [stored, hasChanged] = await Promise.all([before, updating]);
      const listing = hasChanged ? await store.list(folder) : stored;
      const names = [...new Set([...listing.names, ...(importer.unstored.states?.keys() ?? [])])];
      return { ...listing, names, outdatedReason: importer.outdatedReason(listing.time) };
    },
    async get(folder, names) {
      const [stored, hasChanged] = await Promise.all([store.get(folder, names), updating]);
      const texts = hasChanged ? await store.get(folder, names) : stored;
      const unstored = importer.unstored[folder];
      return texts.map((text, at) => unstored?.get(names[at]!) ?? text);
    },
  };
}
