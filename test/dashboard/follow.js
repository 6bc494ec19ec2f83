import { ChangeFinder } from '../../packages/changes/src/finder.ts';
import { runNow } from '../../packages/core/src/pacing.ts';
import { tallyState } from '../../packages/core/src/tally-state.ts';

/** Gives a function that finds the last hour's changes as an open page does: from where it left off. */
export function follow(tally) {
  const { reader } = tallyState(tally);
  const finder = new ChangeFinder();
  return () => runNow(finder.find(reader, reader.now(), reader.now() - 3_540_000)).changes;
}
