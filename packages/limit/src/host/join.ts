// A thread's hold on the host's table, which it keeps even if the table's files are removed.
import { SECOND, type SteadyClock, warn } from '@tallyring/core/internal';
import { causeOf } from '../cause.ts';
import type { Settings } from '../options.ts';
import { Counters } from '../shm/counters.ts';
import { noAddressSpace } from '../shm/memory.ts';
import type { Table } from '../shm/table.ts';
import { type HostTable, openHostTable } from './host-table.ts';
import type { Place } from './place.ts';

export class HostMember {
  table: Table;
  #open: HostTable;
  #hasWarned = false;
  readonly #reopen: (lost?: HostTable) => HostTable;

  /** `counters` are this process's. */
  constructor(place: Place, settings: Settings, counters: Counters, clock?: SteadyClock) {
    this.#reopen = (lost) => {
      const open = openHostTable(place, settings, clock, lost?.memory);
      counters.host = new Counters(settings, open.counters);
      return open;
    };
    this.#open = this.#reopen();
    this.table = this.#open.table;
    HostMember.#watch(new WeakRef(this));
  }

  /** systemd empties a user's part of /dev/shm at each logout. New workers would then count apart. */
  static #watch(reference: WeakRef<HostMember>): void {
    const timer = setInterval(() => {
      const member = reference.deref();
      if (member) member.#restore();
      else clearInterval(timer);
    }, SECOND).unref();
  }

  #restore(): void {
    try {
      if (!this.#open.isLost()) return;
      this.#open = this.#reopen(this.#open);
      this.table = this.#open.table;
    } catch (error) {
      if (this.#hasWarned) return;
      this.#hasWarned = true;
      warn(`A limiter has lost its files, so new processes count apart: ${causeOf(error)}`);
    }
  }
}

export function cannotShare(settings: Settings, cause: unknown): Error {
  if ((cause as NodeJS.ErrnoException).code === 'ENOMEM') {
    return new RangeError(noAddressSpace(settings), { cause });
  }
  return new Error(
    `The processes of this host cannot share a limiter: ${causeOf(cause).split('\n')[0]}. Mend ` +
      "that, give another folder as path, use redisLimiter, or set scope: 'process' for a limit " +
      'that each process has to itself',
    { cause },
  );
}
