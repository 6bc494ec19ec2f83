import type { LeaseRecord, LeaseStore } from '@tallyring/core/internal/watch';
import { stateOf } from './format/record.ts';
import { Records } from './replica/records.ts';

/** Leases are states. They are read apart from the replica's, since a damaged one costs no figures. */
export function leasesIn({ store, report }: Records): LeaseStore {
  const records = new Records(store, report);
  return {
    now: () => store.now(),
    names: async () => (await store.list('states')).names,
    read: (name) => records.one<LeaseRecord['head'], 0>('states', name),
    write: async (name, seq, head) =>
      (await store.write({ states: [head ? stateOf(name, seq, head) : { name, seq }] })).found[0] ??
      0,
  };
}
