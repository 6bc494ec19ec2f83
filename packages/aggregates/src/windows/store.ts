import type { Clock } from '@tallyring/core';
import { checkOptions, mustBe } from '@tallyring/core/internal';
import { checkCap, wallClock } from '../options.ts';
import { createCollection, type WindowCollection } from './collection.ts';
import { checkSettings, type WindowCollectionOptions } from './settings.ts';

export interface WindowStoreOptions {
  /** Default 1,000. */
  maxCollections?: number | string;
  clock?: Clock;
}

export interface WindowStore {
  /** Throws if the name is taken. */
  create(options: WindowCollectionOptions): WindowCollection;
  /** Throws if there is no such collection. */
  get(name: string): WindowCollection;
  /** Frees the name. False if there was no such collection. */
  delete(name: string): boolean;
  names(): string[];
}

/**
 * Named collections of time windows, each with count, sum, mean, min and max by key.
 *
 * @example
 * const usage = createWindowStore().create({ name: 'usage', size: '1h', step: '1m' });
 * usage.write({ ts: Date.now(), key: 'acme', value: 512 });
 * usage.read({ last: 1 }); // each key's latest completed hour
 */
export function createWindowStore(options: WindowStoreOptions = {}): WindowStore {
  checkOptions('options', options, ['maxCollections', 'clock']);
  const maxCollections = checkCap('maxCollections', options.maxCollections, 1000);
  const clock = wallClock(options.clock);
  const collections = new Map<string, WindowCollection>();

  return {
    create(collectionOptions) {
      const settings = checkSettings(collectionOptions, clock);
      const { name } = settings;
      if (collections.has(name)) throw new RangeError(mustBe('name', 'new to this store', name));
      if (collections.size >= maxCollections) {
        throw new RangeError(`No room for '${name}': maxCollections is ${maxCollections}`);
      }
      const collection = createCollection(settings);
      collections.set(name, collection);
      return collection;
    },
    get(name) {
      const collection = collections.get(name);
      if (collection) return collection;
      throw new RangeError(mustBe('name', 'that of a collection in this store', name));
    },
    delete: (name) => collections.delete(name),
    names: () => [...collections.keys()],
  };
}
