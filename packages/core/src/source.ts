// A source is a tally, a fleet, or an object of the user's that hands on their snapshots.
import { mustBe } from './options/check.ts';
import type { FleetCollectors, Reader, Summarisable } from './query/reader.ts';
import { readerOf } from './query/snapshot.ts';
import type { Snapshot, SnapshotOptions, SnapshotPart, Source } from './types.ts';
import { warn } from './warnings.ts';

/**
 * Gives the reader behind a tally's or a fleet's `snapshot`, for work that is done in slices. It is on
 * that function, not on the source, so that a user who replaces the function is never bypassed.
 */
export const OPEN_READER = Symbol.for('tallyring.reader.1');

/** Where a fleet's `snapshot` has the `add` of its `FleetCollectors`. */
export const ADD_COLLECTORS = Symbol.for('tallyring.collectors.1');

/** The source's own mistake. Unlike a store's error it holds no secret, and so may be shown. */
export class InvalidSnapshotError extends TypeError {}

/** A fleet's store failed. Its label holds no secret and may be shown; its message may hold one. */
export class StoreError extends Error {
  readonly store: string;

  constructor(store: string, cause: NodeJS.ErrnoException) {
    super(`The fleet's store ${store} failed: ${cause.message}`, { cause });
    this.store = store;
    if (cause.code) Object.assign(this, { code: cause.code });
  }
}

const warnedOf = new WeakSet<Source>();

export function checkSource(source: Source): void {
  if (typeof source?.snapshot !== 'function') {
    throw new TypeError(mustBe('source', 'a tally or a fleet', source));
  }
}

/** Call it at once, since a process may never be asked for its figures. Tells whether it is a fleet. */
export function addCollectors(source: Source, collectors: readonly Summarisable[]): boolean {
  const add = (source.snapshot as { [ADD_COLLECTORS]?: FleetCollectors['add'] })[ADD_COLLECTORS];
  add?.(collectors);
  return add !== undefined;
}

export async function snapshotOf(
  source: Source,
  include: readonly SnapshotPart[],
): Promise<{ snapshot: Snapshot; reader: Reader }> {
  const snapshot = await source.snapshot({ include });
  try {
    return { snapshot, reader: readerOf(snapshot, include) };
  } catch (error) {
    const { message } = error as Error;
    // In a registry, nothing else would say why the metrics are missing.
    if (!warnedOf.has(source)) warn(message);
    warnedOf.add(source);
    throw new InvalidSnapshotError(message);
  }
}

/** A tally or a fleet is read in place, and any other source through a snapshot of these parts. */
export async function openSource(source: Source, parts: readonly SnapshotPart[]): Promise<Reader> {
  type Open = (options: SnapshotOptions) => Reader | Promise<Reader>;
  const open = (source.snapshot as { [OPEN_READER]?: Open })[OPEN_READER];
  return open ? open({ include: parts }) : (await snapshotOf(source, parts)).reader;
}
