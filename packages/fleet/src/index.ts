export { directoryStore } from './directory.ts';
export { type Fleet, type FleetOptions, joinFleet } from './fleet.ts';
export type { FleetStore } from './store.ts';
