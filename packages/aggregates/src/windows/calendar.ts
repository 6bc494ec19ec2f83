import { DAY, mustBe, SECOND } from '@tallyring/core/internal';
import type { Grid, Span } from './grid.ts';

/** The Gregorian calendar repeats every 400 years. */
const CYCLE = { months: 4800, length: 146_097 * DAY };

function monthStart(month: number): number {
  // By whole cycles, because `Date.UTC` has no answer near the ends of a `Date`'s range.
  const cycles = Math.floor(month / CYCLE.months);
  return cycles * CYCLE.length + Date.UTC(1970, month - cycles * CYCLE.months);
}

/** Periods are numbered from 1970. `wallStart` is a period's first midnight, read as if in UTC. */
const UNITS = {
  day: { meanLength: DAY, wallStart: (day: number) => day * DAY },
  // 1 January 1970 was a Thursday, and ISO weeks begin on Monday.
  week: { meanLength: 7 * DAY, wallStart: (week: number) => (7 * week - 3) * DAY },
  month: { meanLength: CYCLE.length / CYCLE.months, wallStart: monthStart },
};

export type CalendarUnit = keyof typeof UNITS;

/** Within what `Intl` formats. */
const FURTHEST_TIME = 8.6e15;
/** More than the days of the longest expiration. */
const CACHED_STARTS = 2048;
const OFFSET = /([+\u2212-])(\d\d):(\d\d)(?::(\d\d))?$/;
/**
 * What `Intl` takes and should not. It reads BST as Bangladesh, and EST as never having summer time.
 * Offsets depend on the version of Node, so not every process could open the collection.
 */
const ABBREVIATION_OR_OFFSET = /^(?!GMT|UCT|[CEMW]ET)[A-Z]{2}T$|^[+\u2212-]/i;

export function toCalendarUnit(size: unknown): CalendarUnit | undefined {
  const word = typeof size === 'string' ? size.trim().toLowerCase() : '';
  return Object.hasOwn(UNITS, word) ? (word as CalendarUnit) : undefined;
}

/** The zone's name as this runtime spells it, so that two names of one zone compare equal. */
export function checkTimeZone(timeZone: unknown): string {
  const message = mustBe('timeZone', "an IANA name such as 'Europe/Berlin'", timeZone);
  if (typeof timeZone !== 'string') throw new TypeError(message);
  if (ABBREVIATION_OR_OFFSET.test(timeZone.trim())) {
    const allowed = "an IANA name such as 'Europe/London', not an abbreviation or an offset";
    throw new RangeError(mustBe('timeZone', allowed, timeZone));
  }
  try {
    return new Intl.DateTimeFormat('en', { timeZone: timeZone.trim() }).resolvedOptions().timeZone;
  } catch {
    throw new RangeError(message);
  }
}

/**
 * Local days, ISO weeks or months, each one window and one pane. A period starts when the local
 * clock first reaches its midnight, which a daylight-saving change may skip or repeat.
 */
export class CalendarGrid implements Grid {
  readonly calendar: { unit: CalendarUnit; timeZone: string };
  readonly #unit: (typeof UNITS)[CalendarUnit];
  readonly #format: Intl.DateTimeFormat;
  /** Asking `Intl` takes as long as a hundred writes. */
  readonly #starts = new Map<number, number>();
  /** The period last looked up, which nearly every write falls in. */
  #latest = { index: 0, start: 0, end: 0 };

  constructor(unit: CalendarUnit, timeZone: string) {
    this.calendar = { unit, timeZone };
    this.#unit = UNITS[unit];
    this.#format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  }

  firstEndingAfter(time: number): number {
    return this.#periodOf(time).start;
  }

  lastBegunBy(time: number): number {
    return this.#periodOf(time).start;
  }

  paneOf(time: number): number {
    return this.#periodOf(time).start;
  }

  endOf(start: number): number {
    return this.#periodOf(start).end;
  }

  shift(start: number, windows: number): number {
    const index = this.#periodOf(start).index + windows;
    const earliest = Math.floor((-1.01 * FURTHEST_TIME) / this.#unit.meanLength);
    const shifted = this.#startOf(Math.max(index, earliest));
    // A zone that crossed the date line has skipped a day.
    return windows < 0 && shifted === start ? this.#startOf(index - 1) : shifted;
  }

  count({ first, last }: Span): number {
    return first > last ? 0 : this.#periodOf(last).index - this.#periodOf(first).index + 1;
  }

  /** A period's first date, as that date's midnight in UTC. Unlike its start, every host agrees on it. */
  dateOf(start: number): number {
    return this.#unit.wallStart(this.#periodOf(start).index);
  }

  /** The start of the period whose first date is `date`. */
  startOn(date: number): number {
    return this.#startOf(Math.round(date / this.#unit.meanLength));
  }

  #periodOf(time: number): { index: number; start: number; end: number } {
    if (time >= this.#latest.start && time < this.#latest.end) return this.#latest;
    let index = Math.floor(time / this.#unit.meanLength);
    while (this.#startOf(index) > time) index--;
    while (this.#startOf(index + 1) <= time) index++;
    this.#latest = { index, start: this.#startOf(index), end: this.#startOf(index + 1) };
    return this.#latest;
  }

  #startOf(index: number): number {
    let start = this.#starts.get(index);
    if (start === undefined) {
      if (this.#starts.size >= CACHED_STARTS) this.#starts.clear();
      start = this.#firstTimeAt(this.#unit.wallStart(index));
      this.#starts.set(index, start);
    }
    return start;
  }

  /** The first time at which the local clock shows `wall` or later. */
  #firstTimeAt(wall: number): number {
    const hasReached = (time: number) => time + this.#offsetAt(time) >= wall;
    const offsets = [this.#offsetAt(wall - DAY), this.#offsetAt(wall + DAY)];
    let early = wall - Math.max(...offsets);
    let late = wall - Math.min(...offsets);
    if (early === late || hasReached(early)) return early;
    while (late - early > 1) {
      const middle = early + Math.floor((late - early) / 2);
      if (hasReached(middle)) late = middle;
      else early = middle;
    }
    return late;
  }

  #offsetAt(time: number): number {
    const text = this.#format.format(Math.max(-FURTHEST_TIME, Math.min(time, FURTHEST_TIME)));
    const [, sign = '+', hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(text) ?? [];
    const offset = (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * SECOND;
    return sign === '+' ? offset : -offset;
  }
}
