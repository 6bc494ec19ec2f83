// The blocks that windows are read from: one for each period of a track. See docs/formats.md.
import { HOUR } from '@tallyring/core/internal';
import { KEY_WINDOWS, type LoopPeriod, TIERS } from '@tallyring/core/internal/query';
import type { StoredKey } from './encodings.ts';
import type { Body } from './record.ts';

/** Arrivals, with the loop, are apart from completions, so that a scrape fetches none of those. */
type Stream = 'arrivals' | 'completions' | 'keys';

export interface Track {
  readonly name: string;
  readonly stream: Stream;
  /** Its place in its stream, finest first. */
  readonly level: number;
  /** The length of a block, and the longest window that is read from such blocks. */
  readonly period: number;
  readonly window: number;
}

function tracksOf(stream: Stream, spans: readonly Pick<Track, 'period' | 'window'>[]): Track[] {
  return spans.map((span, level) => ({ ...span, name: `${stream[0]}${level}`, stream, level }));
}

const KEY_SPANS = KEY_WINDOWS.map(({ slice, window }) => ({ period: slice, window }));

export const STREAMS: Record<Stream, readonly Track[]> = {
  arrivals: tracksOf('arrivals', [TIERS[0], TIERS[1], { period: HOUR, window: 60 * HOUR }]),
  completions: tracksOf('completions', TIERS),
  keys: tracksOf('keys', KEY_SPANS),
};

export const TRACKS = Object.values(STREAMS).flat();

/** Arrivals by the millisecond reach as far as a tally's `exactWindow`, if that is further. */
export const windowOf = (track: Track, exactWindow: number): number =>
  track === STREAMS.arrivals[0] ? Math.max(track.window, exactWindow) : track.window;

export interface Block {
  readonly track: Track;
  /** By its member's clock. */
  readonly start: number;
  /** By the store's clock: the start of the period that holds most of it. */
  readonly storeStart: number;
  /** 0 for a period's first block after it has closed. Otherwise the `seq` that wrote it. */
  readonly revision: number;
  readonly parts: number;
}

export function namesOf(id: string, { track, start, revision, parts }: Block): string[] {
  const name = `${id}.${track.name}.${start / track.period}.${revision}`;
  return Array.from({ length: parts }, (_, part) => `${name}.${part}`);
}

export const recordsOf = (id: string, block: Block, parts: readonly Body[]) =>
  namesOf(id, block).map((name, at) => parts[at]!.named(name));

export const ownerOf = (name: string): string => name.slice(0, name.indexOf('.'));

/** Blocks in a row that are otherwise alike. `first` and `shift`, to the store's clock, are in periods. */
export type Run = [track: string, first: number, count: number, ...alike: Alike];
type Alike = [shift: number, revision: number, parts: number];

const rank = ({ track }: Block) => TRACKS.indexOf(track);

export function toRuns(blocks: readonly Block[]): Run[] {
  const runs: Run[] = [];
  const order = (a: Block, b: Block) => rank(a) - rank(b) || a.start - b.start;
  for (const { track, start, storeStart, revision, parts } of blocks.toSorted(order)) {
    const alike: Alike = [(storeStart - start) / track.period, revision, parts];
    const last = runs.at(-1);
    const follows = last?.[0] === track.name && last[1] + last[2] === start / track.period;
    if (follows && String(last.slice(3)) === String(alike)) last[2]++;
    else runs.push([track.name, start / track.period, 1, ...alike]);
  }
  return runs;
}

/** Leaves out the tracks of later releases. */
export function fromRuns(runs: readonly Run[] = []): Block[] {
  const blocks: Block[] = [];
  for (const [name, first, count, shift, revision, parts] of runs) {
    const track = TRACKS.find((each) => each.name === name);
    for (let at = first; track && at < first + count; at++) {
      const start = at * track.period;
      blocks.push({ track, start, storeStart: start + shift * track.period, revision, parts });
    }
  }
  return blocks;
}

/** Each moment once: a member's blocks of that track, and after the last of them, finer ones. */
export function blocksFor(wanted: Track, blocks: readonly Block[]): Block[] {
  const { stream, level } = wanted;
  const tracks = stream === 'keys' ? [wanted] : STREAMS[stream].slice(0, level + 1).reverse();
  let covered = -Infinity;
  return tracks.flatMap((track) => {
    const own = blocks.filter((block) => block.track === track && block.start >= covered);
    for (const { start } of own) covered = Math.max(covered, start + track.period);
    return own;
  });
}

export type LoopFigures = Omit<LoopPeriod, 'start'>;
/** Up to 512 keys; no absent key has more than `floor`. A count of 429s that is absent is 0. */
export type KeysRow = ['keys', floor: number, keys: StoredKey[]];

export type BlockRow =
  /** `slots` holds pairs: the step from the time before to a period's first arrival, and its count. */
  | ['arrivals', resolution: number, slots: number[]]
  | ['loop', figures: LoopFigures]
  | ['period', key: string, packed: string]
  /** Some values of that route or label are under `(other)` here, but none of these. */
  | ['whole', part: string, values: readonly string[]]
  | KeysRow;
