import type { Cluster } from 'node:cluster';
import type { Source } from '@tallyring/core';
import { mustBe, SECOND } from '@tallyring/core/internal';
import {
  type Family,
  type HistogramPoint,
  type Labels,
  type Point,
  type Reading,
  SOURCE_FAMILIES,
  withFixedLabels,
} from '@tallyring/core/internal/export';
import { type Named, refuseClash } from './clash.ts';
import { EXEMPLAR_LABEL, typeOf } from './names.ts';
import { type Naming, type RegisterOptions, readOptions } from './options.ts';

/** A registry of prom-client or of `@prometheus-io/client`. */
export interface Registry {
  readonly contentType: string;
  metrics(): Promise<string>;
  registerMetric(metric: never): void;
  getMetricsAsArray(): readonly { name: string }[];
}

/** `clusterMetrics()` merges points that have the same labels, which would ruin a mean or a maximum. */
function workerLabel(): Labels {
  // Loaded late, as prom-client does: some application servers fail if it is loaded at all.
  const id = (process.getBuiltinModule('node:cluster') as unknown as Cluster).worker?.id;
  return id === undefined ? {} : { worker: String(id) };
}

function numberValue({ labels, value, local }: Point, fixed: Labels): object {
  return {
    value,
    labels: { ...withFixedLabels(local ? { ...workerLabel(), ...labels } : labels, fixed) },
  };
}

function histogramValues(name: string, point: HistogramPoint, fixed: Labels): object[] {
  const { buckets, count, durationSum, exemplars } = point.lifetime;
  const labels = withFixedLabels(point.labels, fixed);
  const bucketValues = [...buckets, { le: '+Inf', count }].map((bucket, index) => {
    const exemplar = exemplars[index];
    return {
      metricName: `${name}_bucket`,
      labels: { le: bucket.le, ...labels },
      value: bucket.count,
      ...(exemplar && {
        exemplar: {
          labelSet: { [EXEMPLAR_LABEL]: exemplar.traceId },
          value: exemplar.seconds,
          timestamp: Math.floor(exemplar.time) / SECOND,
        },
      }),
    };
  });
  return [
    ...bucketValues,
    { metricName: `${name}_sum`, labels, value: durationSum },
    { metricName: `${name}_count`, labels, value: count },
  ];
}

/** The shape that registries read. They rename a counter in place to write OpenMetrics. */
function metricOf(family: Family, naming: Naming, source: Source, read: () => Promise<Reading>) {
  function aggregatorFor(reading?: Reading) {
    // Every worker of a cluster reads the whole fleet. The highest total is the latest one.
    const fleet = reading?.source ? reading.isFleet : !('begin' in source);
    const isFleetWide = SOURCE_FAMILIES.includes(family) || family.type === 'counter';
    return fleet && isFleetWide ? 'max' : (family.combine ?? 'sum');
  }
  const metric = {
    name: naming.prefix + family.name,
    type: typeOf(family),
    help: family.help,
    aggregator: aggregatorFor(),
    async get() {
      const reading = await read();
      const { name, type, help } = metric;
      const values =
        family.type === 'histogram'
          ? family.points(reading).flatMap((point) => histogramValues(name, point, naming.labels))
          : Array.from(family.points(reading), (point) => numberValue(point, naming.labels));
      return { name, type, help, aggregator: aggregatorFor(reading), values };
    },
    /** The counts are the tally's, and other readers depend on them. */
    reset() {},
  };
  return metric;
}

/**
 * Adds the metrics to the user's registry. If the source cannot be read, its metrics are left out of
 * that scrape and `tallyring_up` is 0; the user's own metrics are still served.
 *
 * @example
 * registerTally(tally, register, { prefix: 'shop_' });
 */
export function registerTally(
  source: Source,
  registry: Registry,
  options: RegisterOptions = {},
): void {
  const { naming, gatherer } = readOptions(source, options);
  if (typeof registry?.registerMetric !== 'function' || !registry.getMetricsAsArray) {
    throw new TypeError(mustBe('registry', 'a prom-client Registry', registry));
  }
  const metrics = gatherer.families.map((family) => metricOf(family, naming, source, read));
  const ours = new Set<Named>(metrics);

  function refuseClashWith(candidates: readonly Named[], registered: readonly Named[]): void {
    refuseClash(
      registered.filter((metric) => ours.has(metric)),
      candidates.filter((metric) => !ours.has(metric)),
      registry.contentType,
    );
  }

  // A registry asks all its metrics in one tick, so they share a snapshot and agree with each other.
  let current: Promise<Reading> | undefined;
  async function read(): Promise<Reading> {
    if (!current) {
      // `setContentType` can make a clash out of names that had none.
      const all = registry.getMetricsAsArray();
      refuseClashWith(all, all);
      current = gatherer.read();
      queueMicrotask(() => {
        current = undefined;
      });
    }
    return current;
  }

  refuseClashWith(registry.getMetricsAsArray(), metrics);
  for (const metric of metrics) registry.registerMetric(metric as never);
  // A metric that is made later is refused where it is made, as one of the very same name is.
  const { registerMetric } = registry;
  registry.registerMetric = (metric) => {
    refuseClashWith([metric], registry.getMetricsAsArray());
    registerMetric.call(registry, metric);
  };
}
