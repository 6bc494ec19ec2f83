// What @tallyring/redis builds on. Not public API: it may change in any release.
export { checkKey, isValue, type Key, toKey } from './sample.ts';
