import { OTHER, type Work } from '@tallyring/core/internal';
import { Overflow, type Selection, spanOf } from '@tallyring/core/internal/query';
import type { Finding, Subject } from './change.ts';
import { RATE_MEMORY } from './rate.ts';
import { firstKept, HOURS, MINUTES } from './steps.ts';
import type { Look } from './track.ts';

/** A route or value that loses or gets its name only seems to go silent, or to surge. So does `(other)`. */
export function renamingTest({ reader, time }: Look, selection: Selection) {
  const [minutes, hours] = [MINUTES, HOURS].map(
    ({ name }) => new Overflow(reader, time, spanOf(time, name)),
  );
  return function* isRenaming({ kind, start, end }: Finding, subject: Subject): Work<boolean> {
    if (kind !== 'silent' && kind !== 'surge') return false;
    const { method, route, labels = {} } = subject;
    if ([route, ...Object.values(labels)].includes(OTHER)) return true;
    const own = {
      ...selection,
      ...(method !== null && route !== null && { method, route }),
      labels: { ...selection.labels, ...labels },
    };
    const isRecent = start >= firstKept(time, MINUTES);
    const [overflow, { period }] = isRecent ? [minutes!, MINUTES] : [hours!, HOURS];
    return yield* kind === 'silent'
      ? overflow.affects(own, start - period, end ?? Infinity)
      : overflow.affects(own, start - RATE_MEMORY - period, start);
  };
}
