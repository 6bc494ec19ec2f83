import type { Settings } from '@tallyring/aggregates/internal';
import type { RedisClient, RunScript } from '../client.ts';
import type { PaneNames } from './pane-names.ts';
import type { CollectionKeys } from './scripts.ts';

/** A collection that is open in this process. */
export interface Connection {
  client: RedisClient;
  run: RunScript;
  keys: CollectionKeys;
  settings: Settings;
  paneNames: PaneNames;
  /** As Redis has it. */
  shape: string;
  maxPending: number;
  /** True unless a clock was injected, which need not agree with Redis's. */
  isRealTime: boolean;
  report(error: Error): void;
}
