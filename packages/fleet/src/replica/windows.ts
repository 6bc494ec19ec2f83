// This process's copy of the blocks that its reads need. They are added up as they come, so the copy is
// about as large as one tally, however many members there are.
import { MINUTE, periodStart, runPaced, type Work } from '@tallyring/core/internal';
import { Sum } from '../figures/sum.ts';
import * as blocks from '../format/blocks.ts';
import type { Member } from './member.ts';
import type { Replica } from './replica.ts';

/** A track that no read has needed for this long is let go. */
const KEPT_FOR = 10 * MINUTE;

/** For each track that a read needs, the time from which it needs it. */
export type Needs = ReadonlyMap<blocks.Track, number>;

/** For each track, by the start of each period on the store's clock. */
export type Timelines = ReadonlyMap<blocks.Track, ReadonlyMap<number, Sum>>;

type States = ReadonlyMap<string, Pick<Member, 'head'>>;

/** Blocks that lie in one period of a track, and are added up. */
interface Group {
  readonly start: number;
  readonly wanted: Set<string>;
  /** Those that `sum` has. Neither changes once a read has been given it. */
  readonly added: Set<string>;
  readonly sum: Sum;
}

export class Windows {
  readonly #replica: Replica;
  readonly #tracks = new Map<blocks.Track, { groups: Map<string, Group>; usedAt: number }>();
  /** The members whose lost blocks have been reported. */
  #reported = new Set<string>();

  constructor(replica: Replica) {
    this.#replica = replica;
  }

  /** Fetches the blocks that the states list, and that have not been added yet. */
  async update(needs: Needs, states: States = this.#replica.members): Promise<void> {
    const { records } = this.#replica;
    const wantedBy = new Map<string, Group[]>();
    for (const [track, from] of needs) await runPaced(this.#plan(track, from, states, wantedBy));
    // Those of open periods first, since they are the first to be removed.
    const isFinal = (name: string) => /\.0\.\d+$/.test(name);
    const names = [...wantedBy.keys()];
    const inOrder = [...names.filter((name) => !isFinal(name)), ...names.filter(isFinal)];
    for await (const { name, rows } of records.each<object, blocks.BlockRow>('blocks', inOrder)) {
      for (const { sum, added } of wantedBy.get(name)!) {
        await runPaced(sum.addAll(rows));
        added.add(name);
      }
    }
  }

  /**
   * A block goes with all members' blocks of its period. Finer ones, which stand in for an open period,
   * go by member, since each member's are replaced in their own time. So a group only grows, except
   * that of the revised blocks, which is small.
   */
  *#plan(track: blocks.Track, from: number, states: States, wantedBy: Map<string, Group[]>) {
    const { archive, records } = this.#replica;
    const plans = new Map<string, Pick<Group, 'start' | 'wanted'>>();
    for (const id of new Set([...archive.tombstones.keys(), ...states.keys()])) {
      const runs = (states.get(id)?.head ?? archive.tombstones.get(id)!.ended)?.blocks;
      for (const block of blocks.blocksFor(track, blocks.fromRuns(runs))) {
        const start = periodStart(block.storeStart, track.period);
        if (start + track.period <= from) continue;
        const owner = block.track === track ? 'all' : `${id} ${block.track.name}`;
        const key = `${start} ${owner} ${block.revision > 0}`;
        if (!plans.has(key)) plans.set(key, { start, wanted: new Set() });
        for (const name of blocks.namesOf(id, block)) plans.get(key)!.wanted.add(name);
      }
      yield;
    }
    const isDue = (name: string) => this.#willBeMended(name) || !records.hasJustFailed(name);
    const groups = new Map<string, Group>();
    for (const [key, { start, wanted }] of plans) {
      const old = this.#tracks.get(track)?.groups.get(key);
      const known = old && [...old.added].every((name) => wanted.has(name)) ? old : undefined;
      const unread = [...wanted].filter((name) => !known?.added.has(name) && isDue(name));
      const sum = known && unread.length === 0 ? known.sum : new Sum(track.level);
      if (known && sum !== known.sum) yield* sum.addAll(known.sum.rows());
      const group = { start, wanted, added: new Set(known?.added), sum };
      for (const name of unread) wantedBy.set(name, [...(wantedBy.get(name) ?? []), group]);
      yield void groups.set(key, group);
    }
    this.#tracks.set(track, { groups, usedAt: records.store.now() });
  }

  #willBeMended = (name: string) => this.#replica.isPublishing(blocks.ownerOf(name));

  /** `missing` is a block that its member will write again. Others that are lost are reported. */
  *read(needs: Needs): Work<{ timelines: Timelines; missing: string | undefined }> {
    const timelines = new Map<blocks.Track, Map<number, Sum>>();
    const missing: string[] = [];
    for (const track of needs.keys()) {
      const [periods, short] = [new Map<number, Sum[]>(), new Set<number>()];
      for (const { start, wanted, added, sum } of this.#tracks.get(track)?.groups.values() ?? []) {
        if (!periods.get(start)?.push(sum)) periods.set(start, [sum]);
        if (added.size < wanted.size) short.add(start);
        for (const name of short.has(start) ? wanted : []) if (!added.has(name)) missing.push(name);
        yield* sum.finish();
      }
      const timeline = new Map<number, Sum>();
      for (const [start, sums] of periods) timeline.set(start, yield* Sum.of(track.level, sums));
      for (const [start, sum] of timeline) sum.isShort = short.has(start);
      timelines.set(track, timeline);
    }
    const { report, store } = this.#replica.records;
    const lost = new Set(missing.filter((name) => !this.#willBeMended(name)).map(blocks.ownerOf));
    const fresh = [...lost].filter((id) => !this.#reported.has(id));
    for (const id of fresh) report(new Error(`${store.label} lacks windows of member ${id}`));
    if (lost.size > 0) this.#reported = lost;
    return { timelines, missing: missing.find(this.#willBeMended) };
  }

  releaseUnused(): void {
    const now = this.#replica.records.store.now();
    for (const [track, { usedAt }] of this.#tracks)
      if (now - usedAt > KEPT_FOR) this.#tracks.delete(track);
  }
}
