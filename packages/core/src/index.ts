export type { Clock } from './clock.ts';
export type { Duration } from './duration.ts';
