import type { Source } from '@tallyring/core';
import { checkSource, SECOND } from '@tallyring/core/internal';
import { type Watcher, watchesOf } from '@tallyring/core/internal/watch';
import { type Announced, NOTHING_ANNOUNCED, newsIn } from './announcements.ts';
import type { Change } from './change.ts';
import { ChangeFinder, FINDER_PARTS } from './finder.ts';
import { sentenceOf } from './internal/words.ts';
import { firstKept, MINUTES } from './steps.ts';

/** A look more than a minute after the last would have to read all history again. */
const PACE = { leastPause: SECOND, longestPause: 45 * SECOND, share: 0.012 };

export interface ChangeEvent {
  state: 'began' | 'ended';
  /** An end has the subject, kind and `start` that its beginning had. */
  change: Change;
  /** One sentence of plain text, with its times in UTC. */
  text: string;
}

/**
 * Calls `listener` once when a change begins, and once when it ends. Of a fleet's members that do this,
 * one calls its listener, and another takes over if that one dies. Gives a function that stops it.
 *
 * @example
 * const stop = watchChanges(fleet, ({ text }) => postToChat(text));
 */
export function watchChanges(
  source: Source,
  listener: (event: ChangeEvent) => unknown,
): () => void {
  checkSource(source);
  const finder = new ChangeFinder();
  const watcher: Watcher<Announced, ChangeEvent> = {
    name: 'changes',
    parts: FINDER_PARTS,
    initial: NOTHING_ANNOUNCED,
    pace: PACE,
    *look(reader, before) {
      const time = reader.now();
      const { changes } = yield* finder.find(reader, time, firstKept(time, MINUTES));
      const wallTime = time + reader.wallOffset();
      const { news, announced } = newsIn(
        changes,
        before,
        wallTime,
        reader.health().outdated === true,
      );
      const events = news.map(({ state, change }) => ({
        state,
        change: structuredClone(change),
        text: sentenceOf(state, change, wallTime),
      }));
      return { state: announced, events };
    },
  };
  return watchesOf(source).start(watcher, listener);
}
