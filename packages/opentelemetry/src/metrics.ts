// The families as the SDK's plain objects. Only its types are imported, so any copy of it will do.
import type {
  DataPoint,
  ExponentialHistogram,
  Histogram,
  MetricData,
} from '@opentelemetry/sdk-metrics';
import { forEachInSteps, SECOND, type Work } from '@tallyring/core/internal';
import {
  exponentialBuckets,
  type Family,
  type Labels,
  type Reading,
  SOURCE_FAMILIES,
} from '@tallyring/core/internal/export';
import type { Lifetime } from '@tallyring/core/internal/query';
import { attributesOf, type FixedAttributes } from './attributes.ts';

// The values of the SDK's enums.
const CUMULATIVE = 1;
const DOUBLE = 1;
const POINT_TYPES = { explicit: 0, exponential: 1, gauge: 2, counter: 3, updown: 3 };

/** A start further ahead than this is no mere difference between hosts' clocks. */
const CLOCK_STEP = 10 * SECOND;

export interface Style extends FixedAttributes {
  readonly histogram: 'explicit' | 'exponential';
  /** Start times that were in the future once the clock had been set back, and those that replace them. */
  readonly restarts: Map<number, number>;
}

function hrTime(time: number): [seconds: number, nanoseconds: number] {
  const seconds = Math.floor(time / SECOND);
  return [seconds, Math.floor(time - seconds * SECOND) * 1e6];
}

function explicit({ count, durationSum, buckets }: Lifetime): Histogram {
  const cumulative = [...buckets.map((bucket) => bucket.count), count];
  return {
    count,
    sum: durationSum,
    buckets: {
      boundaries: buckets.map(({ le }) => le),
      counts: cumulative.map((total, index) => total - (cumulative[index - 1] ?? 0)),
    },
  };
}

function exponential(lifetime: Lifetime): ExponentialHistogram {
  const { scale, zeroCount, first, counts } = exponentialBuckets(lifetime.exponential);
  return {
    count: lifetime.count,
    sum: lifetime.durationSum,
    scale,
    zeroCount,
    // OpenTelemetry numbers a bucket by its lower bound.
    positive: { offset: first - 1, bucketCounts: counts },
    negative: { offset: 0, bucketCounts: [] },
  };
}

function* dataPointsOf(family: Family, reading: Reading, style: Style): Work<DataPoint<unknown>[]> {
  const time = (SOURCE_FAMILIES.includes(family) ? reading.source?.time : undefined) ?? Date.now();
  const dataPoints: DataPoint<unknown>[] = [];
  function add(labels: Labels, value: unknown, began = time): void {
    if (began > time + CLOCK_STEP && !style.restarts.has(began)) style.restarts.set(began, time);
    const startTime = style.restarts.get(began) ?? began;
    dataPoints.push({
      attributes: attributesOf(labels, style),
      startTime: hrTime(startTime),
      // The clocks of a fleet's members may differ.
      endTime: hrTime(Math.max(startTime, time)),
      value,
    });
  }
  if (family.type === 'histogram') {
    const convert = style.histogram === 'explicit' ? explicit : exponential;
    yield* forEachInSteps(family.points(reading), ({ labels, lifetime }) =>
      add(labels, convert(lifetime), lifetime.startTime),
    );
  } else {
    yield* forEachInSteps(family.points(reading), ({ labels, value, startTime }) =>
      add(labels, value, startTime),
    );
  }
  return dataPoints;
}

export function* renderMetrics(
  families: readonly Family[],
  reading: Reading,
  style: Style,
): Work<MetricData[]> {
  const metrics: MetricData[] = [];
  for (const family of families) {
    if (!family.otel) continue;
    const dataPoints = yield* dataPointsOf(family, reading, style);
    if (dataPoints.length === 0) continue;
    const [name, unit] = family.otel;
    const dataPointType = POINT_TYPES[family.type === 'histogram' ? style.histogram : family.type];
    metrics.push({
      descriptor: { name, unit, description: family.help, valueType: DOUBLE },
      aggregationTemporality: CUMULATIVE,
      dataPointType,
      ...(dataPointType === POINT_TYPES.counter && { isMonotonic: family.type === 'counter' }),
      dataPoints,
    } as MetricData);
  }
  return metrics;
}
