import { randomUUID } from 'node:crypto';
import type { WindowCollectionOptions, WindowStoreOptions } from '@tallyring/aggregates';
import { checkCap, checkSettings, type Settings, wallClock } from '@tallyring/aggregates/internal';
import type { Duration } from '@tallyring/core';
import { checkOptions, HOUR, mustBe, parseDuration, reporter } from '@tallyring/core/internal';
import { type RedisClient, scriptRunner } from '../client.ts';
import { evictionCheck } from '../eviction.ts';
import { keyPrefix } from '../keys.ts';
import { DEFAULT_TIMEOUT, retrying } from '../retry.ts';
import { type OpenCollection, openCollection, type RedisWindowCollection } from './collection.ts';
import { checkShape, limitsOf, shapeOf, toOptions } from './definition.ts';
import { ExitFlush } from './exit-flush.ts';
import { paneNames } from './pane-names.ts';
import {
  type CollectionKeys,
  CREATE,
  collectionKeys,
  DELETE,
  DESCRIBE,
  DROP,
  NAMES,
  SET_LIMITS,
} from './scripts.ts';

export interface RedisWindowStoreOptions extends WindowStoreOptions {
  /** Stores with one name share their collections. Default `'default'`. */
  name?: string;
  /** Panes of each collection that may wait for Redis. Past it, writes are refused. Default 250,000. */
  maxPending?: number | string;
  /** How long to wait for each of Redis's replies. Default `'5s'`. */
  timeout?: Duration;
  /** Told of outages, rollbacks and lost events. Default: a process warning, at most one a minute for each kind. */
  onError?: (error: Error) => void;
}

export interface RedisWindowStore {
  /** Opens the collection, making it if need be. Rejects if it exists with other windows. */
  create(options: WindowCollectionOptions): Promise<RedisWindowCollection>;
  /** Opens the collection with its stored settings. Rejects if there is none. */
  get(name: string): Promise<RedisWindowCollection>;
  /** Deletes the collection and its events, for every process. False if there was none. */
  delete(name: string): Promise<boolean>;
  names(): Promise<string[]>;
  /**
   * Refuses further writes and flushes every collection. If it rejects, it can be called again.
   * The client stays open.
   */
  close(): Promise<void>;
}

const OPTIONS = ['name', 'maxCollections', 'maxPending', 'timeout', 'onError', 'clock'];

/** A collection's name is part of its keys, so it has to be text that Redis can hold. */
const isStorable = (name: unknown): name is string =>
  typeof name === 'string' && name.isWellFormed();

/**
 * Collections of time windows that threads, processes and hosts share, and that outlive them.
 * Writes are added up in the process and sent once a second.
 *
 * @example
 * const store = redisWindowStore(client, { name: 'billing' });
 * const tokens = await store.create({ name: 'tokens', size: 'month', timeZone: 'Europe/Berlin' });
 * tokens.write({ ts: Date.now(), key: 'acme', value: 512 });
 * await tokens.read({ last: 1 }); // each tenant's last month
 */
export function redisWindowStore(
  client: RedisClient,
  options: RedisWindowStoreOptions = {},
): RedisWindowStore {
  const runOnce = scriptRunner(client);
  checkOptions('options', options, OPTIONS);
  const { name: storeName = 'default' } = options;
  const names = `${keyPrefix(storeName)}:windows`;
  const maxCollections = checkCap('maxCollections', options.maxCollections, 1000);
  const maxPending = checkCap('maxPending', options.maxPending, 250_000);
  const timeout = parseDuration('timeout', options.timeout ?? DEFAULT_TIMEOUT, 1, HOUR);
  const run = retrying(runOnce, timeout);
  const clock = wallClock(options.clock);
  const report = reporter(options.onError);
  const checkEviction = evictionCheck(runOnce, `${names}:*`, report);
  const exitFlush = new ExitFlush(client, timeout, options.onError && report);
  /** By name and settings, so that opening a collection again costs no second backlog. */
  const opened = new Map<string, OpenCollection>();
  let isClosed = false;

  function checkOpen(): void {
    if (isClosed) throw new Error(`The window store '${storeName}' is closed`);
  }

  /** Deletes some of the panes that a deleted collection has left. */
  const dropPanes = (keys: CollectionKeys, panes = '') =>
    run(DROP, keys.with(panes.split(' ')), ['', '-inf', '']);

  async function open(settings: Settings, shape: string): Promise<RedisWindowCollection> {
    checkEviction();
    const id = JSON.stringify([settings.name, shape, limitsOf(settings)]);
    let entry = opened.get(id);
    if (entry === undefined || entry.sender.isDeleted) {
      const keys = collectionKeys(names, settings.name);
      const isRealTime = options.clock === undefined && settings.clock === clock;
      const connection = { client, run, keys, settings, shape, maxPending, isRealTime, report };
      entry = openCollection(
        { ...connection, paneNames: paneNames(settings.grid) },
        exitFlush,
        () => isClosed,
      );
      opened.set(id, entry);
    }
    await entry.sender.refresh();
    return entry.collection;
  }

  return {
    async create(collectionOptions) {
      checkOpen();
      const settings = checkSettings(collectionOptions, clock);
      const { name } = settings;
      if (!isStorable(name)) throw new TypeError(mustBe('name', 'well-formed text', name));
      const keys = collectionKeys(names, name);
      const args = [name, shapeOf(settings), limitsOf(settings), `${maxCollections}`];
      let [outcome, shape = ''] = await run(CREATE, keys.with(), args);
      while (outcome === 'deleting') {
        await dropPanes(keys, shape);
        [outcome, shape = ''] = await run(CREATE, keys.with(), args);
      }
      if (outcome === 'full') {
        throw new RangeError(`No room for '${name}': maxCollections is ${maxCollections}`);
      }
      checkShape(settings, shape);
      if (outcome === 'exists') await run(SET_LIMITS, [keys.meta], [limitsOf(settings)]);
      return open(settings, shape);
    },
    async get(name) {
      checkOpen();
      const [shape, limits] = isStorable(name)
        ? await run(DESCRIBE, [collectionKeys(names, name).meta])
        : [];
      if (shape === undefined) {
        throw new RangeError(mustBe('name', 'that of a collection in this store', name));
      }
      return open(checkSettings(toOptions(name, shape, limits), clock), shape);
    },
    async delete(name) {
      checkOpen();
      if (!isStorable(name)) return false;
      const [keys, token] = [collectionKeys(names, name), randomUUID()];
      let [deleted, panes] = await run(DELETE, keys.with(), [name, token, 'false']);
      for (const [id, { collection, sender }] of opened) {
        if (collection.name !== name) continue;
        sender.losses.refusals.dropped += sender.markDeleted();
        opened.delete(id);
      }
      while (panes) {
        await dropPanes(keys, panes);
        [, panes] = await run(DELETE, keys.with(), [name, token, 'true']);
      }
      return deleted !== undefined;
    },
    names: () => run(NAMES, [names]) as Promise<string[]>,
    async close() {
      isClosed = true;
      // All of them get their chance before the first failure is passed on.
      const flushes = Array.from(opened.values(), ({ sender }) => sender.close());
      await Promise.allSettled(flushes);
      await Promise.all(flushes);
    },
  };
}
