export type { Fleet, FleetOptions, FleetReader, OpenFleetOptions } from './fleet.ts';
export { joinFleet, openFleet } from './fleet.ts';
export { directoryStore } from './store/directory.ts';
export type { FleetStore } from './store/store.ts';
