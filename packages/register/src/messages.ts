// What passes between the app's thread and the one that serves the port.
import type { TallyHandle } from '@tallyring/core';
import type { Store } from './variables.ts';

export interface ThreadData {
  readonly handle: TallyHandle;
  /** None if no port is to be opened. */
  readonly address: { host: string; port: number } | undefined;
  readonly password: string | undefined;
  readonly store: Store | undefined;
  readonly clusterFolder: string | undefined;
  /** The files from which to look for a Redis client. */
  readonly from: readonly string[];
}

/** The thread does it, then sets `done` to 1 and wakes the caller. */
export interface Command {
  readonly name: 'release the port' | 'leave the fleet';
  readonly done: Int32Array;
}

export type Problem = [topic: string, text: string];
