export type { Change, ChangeKind } from './change.ts';
export { type ChangeFilter, type FindOptions, findChanges } from './find.ts';
export { type ChangeEvent, watchChanges } from './watch.ts';
