import { CalendarGrid, type Grid } from '@tallyring/aggregates/internal';
import { DAY, HOUR } from '@tallyring/core/internal';

/**
 * A calendar period is named by its first date, as the last millisecond before that date's noon in
 * UTC. No midnight is such a time, and a reader that takes it for a start finds the same period,
 * unless that is a day in a zone more than 12 hours ahead.
 */
export const TIME_OF_NAME = 12 * HOUR - 1;
/** Hosts' time-zone data may put a period's start this far apart: under half of the shortest day. */
const DISAGREEMENT = 11 * HOUR;

/** How Redis knows panes. A pane's name is a number, and is its score too. */
export interface PaneNames {
  nameOf(start: number): string;
  /** The start by this host's time-zone data. */
  startOf(name: string): number;
  /** What lies before `start` scores below the first if it is any host's start, or the second if a date. */
  scoresBelow(start: number): [number, number];
}

export function paneNames(grid: Grid): PaneNames {
  if (!(grid instanceof CalendarGrid)) {
    return { nameOf: String, startOf: Number, scoresBelow: (start) => [start, start] };
  }
  const scoreOf = (start: number) =>
    Number.isFinite(start) ? grid.dateOf(start) + TIME_OF_NAME : start;
  return {
    nameOf: (start) => `${scoreOf(start)}`,
    startOf(name) {
      const date = Number(name) - TIME_OF_NAME;
      // Commit 9b69e5e named a period by its writer's start.
      return date % DAY === 0 ? grid.startOn(date) : grid.paneOf(Number(name) + DISAGREEMENT);
    },
    scoresBelow: (start) => [start - DISAGREEMENT, scoreOf(start)],
  };
}
