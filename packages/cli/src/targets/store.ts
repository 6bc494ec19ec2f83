import { readReport } from '@tallyring/dashboard/internal';
import { type FleetStore, openFleet } from '@tallyring/fleet';
import { causeOf, inTime } from '../errors.ts';
import type { Target } from './target.ts';

/** Reads the store's fleet without joining it. Gives nothing if no process has ever published there. */
export async function openStore(store: FleetStore, label: string): Promise<Target | undefined> {
  function refuse(error: unknown): never {
    throw new Error(`cannot read ${label}: ${causeOf(error)}`);
  }

  // A fault that matters shows in the report, as `health.outdated`, and a warning would tear the screen.
  const fleet = await inTime(openFleet({ store, onError() {} })).catch(refuse);
  const snapshot = await inTime(fleet.snapshot({ include: ['counts'] })).catch(refuse);
  const { members = [], reason } = snapshot.health();
  if (members.length === 0 && snapshot.counts().total === 0) {
    if (reason !== undefined) refuse(reason);
    const { names } = await inTime(store.list('states')).catch(refuse);
    if (names.length === 0) return undefined;
  }
  return { label, read: (window) => inTime(readReport(fleet, { window })).catch(refuse) };
}
