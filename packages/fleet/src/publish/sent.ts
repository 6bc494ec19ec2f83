import type { SentState } from '../compaction/compact.ts';
import type { Upkeep } from '../compaction/upkeep.ts';
import type { Change } from '../store/store.ts';

/** The latest state that has been stored under one id. Only its sender knows it once the archive forgets. */
export class Sent {
  stored: SentState | undefined;
  /** The state of a write that failed, which the store may have all the same. */
  #unconfirmed: SentState | undefined;

  /** Call it before a state is made. After a failure, it rejects for as long as the store is away. */
  async prepare(upkeep: Upkeep): Promise<void> {
    const unconfirmed = this.#unconfirmed;
    await upkeep.resume([this.stored ?? [], unconfirmed ?? []].flat());
    if (!unconfirmed) return;
    // No state has so low a `seq`, so this only asks, unless the one there is unreadable.
    const { found } = await upkeep.store.write({ states: [{ name: unconfirmed.name, seq: 0 }] });
    if (found[0] === unconfirmed.seq) this.stored = unconfirmed;
    this.#unconfirmed = undefined;
  }

  async write({ store }: Upkeep, state: SentState, change: Change) {
    this.#unconfirmed = state;
    const written = await store.write(change);
    this.#unconfirmed = undefined;
    if (written.missing.length === 0) this.stored = state;
    return written;
  }
}
