import { availableParallelism } from 'node:os';
import type { TallyOptions } from '../types.ts';
import { checkOptions, mustBe } from './check.ts';
import { HOUR, parseDuration } from './duration.ts';
import { checkInteger, parseDecimal } from './number.ts';

/** The checked options, which every thread of a tally shares. */
export interface Settings {
  readonly exactWindow: number;
  readonly maxThreads: number;
  readonly maxSeries: number;
  readonly labels: readonly string[];
  readonly maxLabelValues: number;
  readonly buckets: readonly number[];
  readonly injectedClock: boolean;
}

const PROM_CLIENT_BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];
const MAX_BUCKETS = 64;
const MAX_THREADS = 1024;
const MAX_SERIES = 100_000;
const MAX_LABELS = 8;
/** Prometheus's rule. It keeps names that begin with two underscores for itself. */
const LABEL_NAME = /^(?!__)[a-zA-Z_][a-zA-Z0-9_]{0,63}$/;
/** What `breakdown` and the exporters call the built-in parts of a series. */
const RESERVED_LABELS = ['method', 'route', 'status', 'status_code', 'le', 'quantile'];
const OPTIONS = [
  'clock',
  'exactWindow',
  'maxThreads',
  'maxSeries',
  'labels',
  'maxLabelValues',
  'buckets',
];

export function readSettings(options: TallyOptions): Settings {
  checkOptions('options', options, OPTIONS);
  const {
    exactWindow = '1m',
    maxThreads = Math.min(MAX_THREADS, Math.max(16, 2 * availableParallelism())),
    maxSeries = 2000,
    labels = [],
    maxLabelValues = 100,
    buckets = PROM_CLIENT_BUCKETS,
  } = options;
  return Object.freeze({
    exactWindow: parseDuration('exactWindow', exactWindow, 1, HOUR),
    maxThreads: checkInteger('maxThreads', maxThreads, 1, MAX_THREADS),
    maxSeries: checkInteger('maxSeries', maxSeries, 1, MAX_SERIES),
    labels: readLabelNames(labels),
    maxLabelValues: checkInteger('maxLabelValues', maxLabelValues, 1, MAX_SERIES),
    buckets: readBuckets(buckets),
    injectedClock: options.clock !== undefined,
  });
}

function readLabelNames(labels: readonly string[]): string[] {
  const allowed = `an array of up to ${MAX_LABELS} names`;
  if (!Array.isArray(labels)) throw new TypeError(mustBe('labels', allowed, labels));
  if (labels.length > MAX_LABELS) throw new RangeError(mustBe('labels', allowed, labels));
  return Array.from(labels, (name, index) => {
    const refuse = (rule: string) => new TypeError(mustBe('each of labels', rule, name));
    if (typeof name !== 'string' || !LABEL_NAME.test(name)) {
      throw refuse('up to 64 letters, digits and underscores, not starting with a digit or __');
    }
    if (RESERVED_LABELS.includes(name)) throw refuse(`other than ${RESERVED_LABELS.join(', ')}`);
    if (labels.indexOf(name) < index) throw refuse('given once');
    return name;
  });
}

function readBuckets(buckets: readonly unknown[]): number[] {
  const allowed = `an array of 1 to ${MAX_BUCKETS} increasing numbers of seconds, from 0 to 2^53`;
  if (!Array.isArray(buckets)) throw new TypeError(mustBe('buckets', allowed, buckets));
  // The last bucket is always there, whether or not the list spells it out.
  const finite = /^\s*\+?Inf(inity)?\s*$/.test(String(buckets.at(-1)))
    ? buckets.slice(0, -1)
    : buckets;
  const bounds = Array.from(finite, (given) => {
    const bound = typeof given === 'number' ? given : parseDecimal(given);
    if (bound === undefined) throw new TypeError(mustBe('buckets', allowed, buckets));
    return bound;
  });
  const increasing = bounds.every(
    (bound, index) => bound >= 0 && bound <= 2 ** 53 && bound > (bounds[index - 1] ?? -1),
  );
  if (!increasing || bounds.length < 1 || bounds.length > MAX_BUCKETS) {
    throw new RangeError(mustBe('buckets', allowed, buckets));
  }
  return bounds;
}
