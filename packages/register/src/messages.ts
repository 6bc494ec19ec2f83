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

/** The thread does it, and then raises `done`. */
export interface Command {
  readonly name: 'release the port' | 'leave the fleet';
  readonly done: Int32Array;
}

export type Problem = [topic: string, text: string];

export const newFlag = () => new Int32Array(new SharedArrayBuffer(4));

export function raise(flag: Int32Array): void {
  Atomics.store(flag, 0, 1);
  Atomics.notify(flag, 0);
}
