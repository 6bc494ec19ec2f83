import { CalendarGrid, type Grid } from '@tallyring/aggregates/internal';
import { DAY, HOUR } from '@tallyring/core/internal';

/**
 * A calendar period is named by its first date, as the last millisecond before that date's noon in
 * UTC. No midnight is such a time, and a reader that takes it for a start finds the same period.
 */
const TIME_OF_NAME = 12 * HOUR - 1;
/** Hosts' time-zone data may put a period's start this far apart: under half of the shortest day. */
const DISAGREEMENT = 11 * HOUR;

/** How Redis knows panes. Each has a name, and as its score the start that its first writer saw. */
export interface PaneNames {
  nameOf(start: number): string;
  /** The start by this host's time-zone data. */
  startOf(name: string): number;
  /** The score that parts the panes before `start` from the others. */
  scoreBelow(start: number): number;
}

export function paneNames(grid: Grid): PaneNames {
  if (!(grid instanceof CalendarGrid))
    return { nameOf: String, startOf: Number, scoreBelow: Number };
  return {
    nameOf: (start) => `${grid.dateOf(start) + TIME_OF_NAME}`,
    startOf(name) {
      const date = Number(name) - TIME_OF_NAME;
      // Commit 9b69e5e named a period by its writer's start.
      return date % DAY === 0 ? grid.startOn(date) : grid.paneOf(Number(name) + DISAGREEMENT);
    },
    scoreBelow: (start) => start - DISAGREEMENT,
  };
}
