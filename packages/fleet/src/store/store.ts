/** Earlier releases wrote `v1` and `v2`, which are only ever read. The names in `v2` begin with `v2/`. */
export type Folder = 'states' | 'blocks' | 'v1' | 'v2';

export interface Named {
  readonly name: string;
  /** UTF-8, if it is bytes. */
  readonly text: string | Uint8Array;
}

/** With a text, it replaces a state of a lower `seq`. Without, it removes one of at most that `seq`. */
export interface StateChange extends Partial<Named> {
  readonly name: string;
  readonly seq: number;
}

/** Its parts take effect in this order. Only Redis makes them one step. */
export interface Change {
  /** Nothing is changed if one of these blocks is missing. */
  readonly requires?: readonly string[];
  readonly blocks?: readonly Named[];
  readonly states?: readonly StateChange[];
  /** Blocks. */
  readonly removes?: readonly string[];
}

export interface Written {
  /** Of the blocks that were required. */
  readonly missing: readonly string[];
  /** The `seq` that each state had before, or 0. Of several that write one `seq`, one finds a lower. */
  readonly found: readonly number[];
}

/** `undefined` for a record that is gone, and an error for one that cannot be read. */
export type Fetched = string | Error | undefined;

/**
 * The result of `directoryStore` or `redisStore`. Its members are not public API.
 *
 * A store holds named texts: states, which are replaced, and blocks, which never change. Any call may be
 * repeated. The protocol is all in the fleet. A `time` is the store's own clock, if it has one.
 */
export interface FleetStore {
  /** Names the store in messages, and tells it from the others that a tally has joined. */
  readonly label: string;
  list(folder: Folder): Promise<{ names: string[]; time?: number }>;
  /** It may stop after the record with which the answer reaches `bytes`. */
  get(folder: Folder, names: readonly string[], bytes: number): Promise<Fetched[]>;
  write(change: Change): Promise<Written & { time?: number }>;
}
