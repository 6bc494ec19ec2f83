// How another package brings metrics of its own to the exporters, and figures to the dashboard.
import { hostname } from 'node:os';
import type { Summarisable } from '../query/reader.ts';
import { type Description, type Family, pointsOf, type Reading, type Values } from './family.ts';

/** Where an object keeps its collector. Registered, so that a second copy of the package finds it. */
export const COLLECTOR = Symbol.for('tallyring.collector.1');

export interface CollectorFamily<Own> extends Description {
  readonly type: 'counter' | 'gauge';
  /** A long list is made as it is read, so that making it is paced with the rendering. */
  points(reading: Own): Values;
}

export interface Collector<Own = unknown> extends Omit<Summarisable, 'name'> {
  /** Collectors of one kind have the same families. It names the label that tells them apart. */
  readonly kind: string;
  readonly families: readonly CollectorFamily<Own>[];
  /** `maxKeys` caps how many of the user's keys are kept apart. */
  read(maxKeys: number): Own | Promise<Own>;
}

/** A collector as an exporter was given it. */
export interface NamedCollector<Own = unknown> extends Collector<Own> {
  readonly name: string;
  /** What the user gave. */
  readonly owner?: object;
  read(): Own | Promise<Own>;
}

/** The families of each kind, with the points of all its collectors, and whether each could be read. */
export function familiesOf(collectors: readonly NamedCollector[]): Family[] {
  const kinds = new Map(collectors.map(({ kind, families }) => [kind, families]));
  return [...kinds].flatMap(([kind, families]): Family[] => {
    const readingsIn = ({ collected }: Reading) =>
      collectors.flatMap((each, at) =>
        each.kind === kind ? [{ ...each, own: collected[at] }] : [],
      );
    const merged = families.map(
      (family, at): Family => ({
        ...family,
        labelNames: [kind, ...(family.labelNames ?? [])],
        *points(reading) {
          // One process's count in place of the fleet's would be taken for a reset.
          if (family.type === 'counter' && reading.isFleet && !reading.source) return;
          // Any of a fleet's processes may answer, so a figure of one alone says which.
          const whose = reading.isFleet ? { process: `${hostname()}/${process.pid}` } : {};
          for (const { name, families, own, ...each } of readingsIn(reading)) {
            if (own === undefined) continue;
            const { startTime } = (reading.isFleet && reading.source) || each;
            for (const point of pointsOf(families[at]?.points(own))) {
              const labels = { [kind]: name, ...point.labels, ...(point.local && whose) };
              yield { ...point, labels, startTime };
            }
          }
        },
      }),
    );
    const up: Family = {
      name: `tallyring_${kind}_up`,
      otel: [`tallyring.${kind}.up`, ''],
      type: 'gauge',
      help: `Whether the ${kind} could be read for this scrape.`,
      points: (reading) =>
        readingsIn(reading).map(({ name, own }) => ({
          labels: { [kind]: name },
          value: Number(own !== undefined),
        })),
    };
    return [...merged, up];
  });
}
