// The requests that a shard's thread has had in flight for a while, as that thread last listed them.
//
// Assumes one writer. It fills the page that is not in use and then raises the version, so a death
// leaves the last whole list. A reader tries again if the version changed while it copied.
import { OTHER, OTHER_METHOD } from '../labels.ts';
import type { Arena } from './arena.ts';
import { recheck } from './epochs.ts';
import { cutToFit } from './json-rows.ts';
import { HEADER, PAGE_BYTES } from './layout.ts';

const { pendingVersion: VERSION, pendingPages: PAGES } = HEADER.words;
/** Leaves room for the row that sums up the rest. */
const MAX_ROW_BYTES = PAGE_BYTES - 256;

/** `since` is when the oldest began, in epoch milliseconds. */
export type PendingGroup = [method: string, route: string, count: number, since: number];

function fitOnPage(groups: readonly PendingGroup[]): PendingGroup[] {
  const sorted = groups.toSorted((a, b) => a[3] - b[3]);
  const rest = cutToFit(sorted, MAX_ROW_BYTES);
  if (rest.length === 0) return sorted;
  const count = rest.reduce((sum, group) => sum + group[2], 0);
  return [...sorted, [OTHER_METHOD, OTHER, count, rest[0]![3]]];
}

export class PendingList {
  readonly #arena: Arena;

  constructor(arena: Arena) {
    this.#arena = arena;
  }

  /** Throws if the shard is full. */
  write(groups: readonly PendingGroup[]): void {
    if (groups.length === 0 && this.read().length === 0) return;
    const arena = this.#arena;
    const version = arena.words[VERSION]! + 1;
    const side = PAGES + (version & 1);
    const page = arena.follow(side) || arena.page('blocks');
    arena.writeText(page, JSON.stringify(fitOnPage(groups)));
    Atomics.store(arena.words, side, page);
    Atomics.exchange(arena.words, VERSION, version);
  }

  read(): PendingGroup[] {
    const arena = this.#arena;
    for (;;) {
      const version = Atomics.load(arena.words, VERSION);
      const page = arena.follow(PAGES + (version & 1));
      const text = page === 0 ? '[]' : arena.readText(page);
      if (recheck(arena.words, VERSION) === version) return JSON.parse(text);
    }
  }
}
