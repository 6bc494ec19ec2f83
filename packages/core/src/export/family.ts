// The model that every exporter renders: families of points, drawn from one reading.
import type { FleetCollectors, Lifetime } from '../query/reader.ts';
import type { Counts, Health, Loop } from '../results.ts';

export type Labels = Readonly<Record<string, string>>;

export interface Point {
  readonly labels: Labels;
  readonly value: number;
  /** When a total was 0, in epoch milliseconds. */
  readonly startTime?: number;
  /** True if the value describes this process alone, in a family whose points cannot be added up. */
  readonly local?: boolean;
}

/** One value without labels, several with theirs, or none. */
export type Values = number | Iterable<Point> | null | undefined;

const NO_LABELS: Labels = {};

export function pointsOf(values: Values): Iterable<Point> {
  return typeof values === 'number' ? [{ labels: NO_LABELS, value: values }] : (values ?? []);
}

export interface HistogramPoint {
  readonly labels: Labels;
  readonly lifetime: Lifetime;
}

export interface Sums {
  /** The completions that were a success, and those that were an error. */
  readonly outcomes: readonly Point[];
  /** The errors of each method and route that has a completion. */
  readonly routeErrors: readonly Point[];
}

/** One snapshot of a tally or a fleet. */
export interface SourceReading extends Sums {
  readonly time: number;
  readonly startTime: number;
  readonly counts: Counts;
  readonly peak: number;
  readonly inFlight: number;
  readonly health: Health;
  /** Of the last minute. */
  readonly loop: Loop;
  readonly series: readonly HistogramPoint[];
  readonly collectors: FleetCollectors | undefined;
}

/** Everything that one scrape or collection reports. What could not be read is `undefined`. */
export interface Reading {
  readonly source: SourceReading | undefined;
  /** Why `source` is missing. */
  readonly sourceError: unknown;
  /** If so, the collectors' counters are those of all its processes. */
  readonly isFleet: boolean;
  /** Each collector's reading, in the order of the collectors. */
  readonly collected: readonly unknown[];
  /** One for each reading that is missing. */
  readonly errors: readonly Error[];
}

export interface Description {
  /** The name in Prometheus. */
  readonly name: string;
  /** The name and unit in OpenTelemetry. Absent where a convention has the figure elsewhere. */
  readonly otel?: readonly [name: string, unit: string];
  readonly help: string;
  /** Without the tally's own labels. */
  readonly labelNames?: readonly string[];
  /** How the values of several processes make one. Default: `'sum'`. */
  readonly combine?: 'sum' | 'max';
}

interface NumberFamily extends Description {
  /** An `updown` total can fall. Prometheus has no such type, and calls it a gauge. */
  readonly type: 'counter' | 'updown' | 'gauge';
  /** A long list is made as it is read, so that making it is paced with the rendering. */
  points(reading: Reading): Iterable<Point>;
}

interface HistogramFamily extends Description {
  readonly type: 'histogram';
  points(reading: Reading): readonly HistogramPoint[];
}

export type Family = NumberFamily | HistogramFamily;
