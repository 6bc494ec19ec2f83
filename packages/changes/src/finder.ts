// Finds the changes for one filter, again and again: it follows each subject, and then relates what
// it has found.
import type { Health, SnapshotPart, StatsFilter } from '@tallyring/core';
import { SECOND, type Work } from '@tallyring/core/internal';
import {
  isOfRoutes,
  matcherOf,
  pendingOf,
  type Reader,
  routeKey,
  type Selection,
  type SeriesHistory,
  type SeriesName,
  selectionOf,
} from '@tallyring/core/internal/query';
import { attribute, type Candidate, type Inspector } from './attribution.ts';
import { type Cell, cellsOf } from './cells.ts';
import {
  type Change,
  type Finding,
  groupBy,
  holds,
  keyOf,
  MOST_CHANGES,
  overlap,
  type Row,
  type Subject,
} from './change.ts';
import { waitingRow, withHangs } from './hangs.ts';
import { withOverloads } from './overload.ts';
import { renamingTest } from './renamings.ts';
import { bySeriousness, changeOf, withManyFolded } from './rows.ts';
import type { ExcessKind } from './samples.ts';
import { firstKept, MINUTES, StepReader } from './steps.ts';
import { type Dimension, type Group, groupKey, groupsOf, ROUTE } from './subjects.ts';
import { type Look, Track } from './track.ts';

/** What a finder reads, if it has to come from a snapshot. */
export const FINDER_PARTS: readonly SnapshotPart[] = ['stats:1m', 'stats:1h', 'stats:24h'];

interface Changes {
  /** Those that reach into the window, most serious first. */
  changes: Change[];
  /** Those of the last hour that ended before it. */
  earlierChanges: Change[];
}

/** Keeps only what has been asked for since the look before. */
class Cache<Value> {
  #older = new Map<string, Value>();
  #newer = new Map<string, Value>();

  get(key: string): Value | undefined {
    const value = this.#newer.get(key) ?? this.#older.get(key);
    return value === undefined ? value : this.set(key, value);
  }

  set(key: string, value: Value): Value {
    this.#newer.set(key, value);
    return value;
  }

  nextLook(keep: boolean): void {
    [this.#older, this.#newer] = [keep ? this.#newer : new Map(), new Map()];
  }
}

export class ChangeFinder {
  readonly #filter: StatsFilter | undefined;
  readonly #tracks = new Cache<Track>();
  readonly #cells = new Cache<{ cells: Cell[]; until: number }>();
  readonly #steps = new StepReader();
  /** The members that were publishing at the last look, unless the fleet was outdated. */
  #members: Set<string> | undefined;

  constructor(filter?: StatsFilter) {
    this.#filter = filter;
  }

  /** For the window that begins at `from`. Throws if the filter does not fit the reader. */
  *find(reader: Reader, time: number, from: number, health = reader.health()): Work<Changes> {
    const selection = selectionOf(reader, this.#filter);
    const look = { reader, time, steps: this.#steps };
    this.#beginLook(health);
    yield;
    const matches = matcherOf(selection);
    const series = reader.series().filter(({ name }) => matches(name));
    const dimensions = yield* groupsOf(series, reader.labelNames);
    const horizon = Math.min(from, firstKept(time, MINUTES));
    const reaches = (moment: number) => (each: Finding) => each.end === null || each.end > moment;

    const found = yield* this.#attributed(dimensions, selection, look, reaches(horizon));
    const hung = yield* withHangs(found, this.#waiting(found, selection, look), routesIn(series));
    const isFiltered = Boolean(selection.route ?? selection.method) || hasLabels(selection);
    const isOwn = ({ kind, subject, related }: Row) =>
      kind !== 'overloaded' ||
      !isFiltered ||
      related.length > 0 ||
      (subject.route !== null && isOfRoutes(selection, subject));
    const rows = withManyFolded((yield* withOverloads(hung, look)).filter(isOwn));
    yield;
    const listed = rows.filter(reaches(horizon)).sort(bySeriousness);
    const shown = (some: Row[]) => some.slice(0, MOST_CHANGES).map((row) => changeOf(row, look));
    yield;
    return {
      changes: shown(listed.filter(reaches(from))),
      earlierChanges: shown(listed.filter((row) => !reaches(from)(row))),
    };
  }

  /** A member that joins or comes back may bring history that the tracks have already passed. */
  #beginLook({ members = [], outdated }: Health): void {
    const fresh = members.filter(({ stale }) => !stale).map(({ id }) => id);
    const isSame =
      (this.#members ? fresh.every((id) => this.#members!.has(id)) : outdated) === true;
    this.#members = outdated ? undefined : new Set(fresh);
    this.#tracks.nextLook(isSame);
    this.#cells.nextLook(isSame);
  }

  #findingsOf(key: string, series: readonly SeriesHistory[], look: Look): Work<readonly Finding[]> {
    return (this.#tracks.get(key) ?? this.#tracks.set(key, new Track())).findings(series, look);
  }

  *#attributed(
    dimensions: ReadonlyMap<Dimension, Group[]>,
    selection: Selection,
    look: Look,
    isWanted: (finding: Finding) => boolean,
  ): Work<Row[]> {
    const isRenaming = renamingTest(look, selection);
    const candidates: Candidate[] = [];
    for (const group of [...dimensions.values()].flat()) {
      for (const finding of yield* this.#findingsOf(group.key, group.series, look)) {
        if (!isWanted(finding) || (yield* isRenaming(finding, group.subject))) continue;
        // The routes come first, so their usual figures are up to date for the values.
        const cells = dimensions.size > 1 ? yield* this.#cellsOf(group, finding, look) : [];
        candidates.push({ group, finding, cells });
      }
    }
    if (dimensions.size === 1) {
      return candidates.map(({ group, finding }) => ({
        ...finding,
        subject: group.subject,
        related: [],
      }));
    }
    const rows: Row[] = [];
    const inspector = this.#inspector(dimensions.get(ROUTE)!, look);
    for (const ofKind of groupBy(candidates, ({ finding }) => finding.kind).values()) {
      rows.push(...(yield* attribute(ofKind, [...dimensions.keys()], inspector)));
    }
    return rows;
  }

  /** They are read again once the finding has grown by a tenth. */
  *#cellsOf({ key: group, series }: Group, finding: Finding, look: Look): Work<Cell[]> {
    const { kind, start, end, until } = finding;
    const key = `${kind} ${start} ${end} ${group}`;
    const known = this.#cells.get(key);
    if (known && until - known.until < Math.max(SECOND, (known.until - start) / 10))
      return known.cells;
    const usualOf = (name: SeriesName) =>
      this.#tracks.get(groupKey(ROUTE, name))?.detector.usual(kind as ExcessKind);
    const cells = yield* cellsOf(finding, series, usualOf, look);
    return this.#cells.set(key, { cells, until }).cells;
  }

  #inspector(routes: readonly Group[], look: Look): Inspector {
    const routeOf = (subject: Subject) => routes.find((group) => holds(group.subject, subject));
    const findingsOf = (subject: Subject) => {
      const series = (routeOf(subject)?.series ?? routes.flatMap((group) => group.series)).filter(
        ({ name }) => holds(subject, name),
      );
      return this.#findingsOf(keyOf(subject), series, look);
    };
    return {
      cellsIn: (route, finding) => this.#cellsOf(routeOf(route)!, finding, look),
      *findingIn(subject, finding) {
        const isSame = (each: Finding) =>
          each.kind === finding.kind &&
          overlap(each, finding) &&
          (each.end === null) === (finding.end === null);
        return (yield* findingsOf(subject)).findLast(isSame);
      },
    };
  }

  /** Waiting requests have no labels, so under a label's filter they count only beside other signs. */
  #waiting(found: readonly Row[], selection: Selection, { reader, time }: Look): Row[] {
    const isStuck = (hang: Row) =>
      found.some(
        ({ kind, subject, end }) =>
          (kind === 'silent' || kind === 'slow') && end === null && holds(subject, hang.subject),
      );
    return pendingOf(reader, time)
      .filter((row) => isOfRoutes(selection, row))
      .flatMap((row) => {
        const track = this.#tracks.get(`${ROUTE}=${routeKey(row.method, row.route)}`);
        return waitingRow(row, track?.detector, time) ?? [];
      })
      .filter((hang) => !hasLabels(selection) || isStuck(hang));
  }
}

const hasLabels = ({ labels }: Selection) => Object.keys(labels).length > 0;

/** Gives the keys of the routes that a row's subject calls. */
function routesIn(series: readonly SeriesHistory[]): (row: Row) => Set<string> {
  const known = new Map<Row, Set<string>>();
  return (row) => {
    const own = known.has(row) ? [] : series.filter(({ name }) => holds(row.subject, name));
    const keys =
      known.get(row) ?? new Set(own.map(({ name: { method, route } }) => keyOf({ method, route })));
    known.set(row, keys);
    return keys;
  };
}
