// What the dashboard builds on. Not public API: it may change in any release.
export { ChangeFinder, FINDER_PARTS } from './finder.ts';
