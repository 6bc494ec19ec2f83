import type { CollectionResult, MetricProducer } from '@opentelemetry/sdk-metrics';
import type { Source } from '@tallyring/core';
import { checkChoice, checkOptions, checkSource, runPaced } from '@tallyring/core/internal';
import {
  createGatherer,
  EXPORT_OPTIONS,
  type ExportOptions,
  readCollectors,
  readFixedLabels,
} from '@tallyring/core/internal/export';
import { CONVENTIONAL_ATTRIBUTES } from './attributes.ts';
import { renderMetrics } from './metrics.ts';

export interface ProducerOptions extends ExportOptions {
  /** `'explicit'` has the tally's `buckets`; `'exponential'` has 8 for each doubling. Default `'explicit'`. */
  histogram?: 'explicit' | 'exponential' | undefined;
  /** Fixed attributes for every data point, such as `{ 'url.scheme': 'https' }`. */
  attributes?: Readonly<Record<string, string | number | boolean | undefined>> | undefined;
}

type Resource = CollectionResult['resourceMetrics']['resource'];

/** A reader puts its provider's resource in the place of a producer's. */
const NO_RESOURCE: Resource = {
  attributes: {},
  getRawAttributes: () => [],
  merge: (other) => other ?? NO_RESOURCE,
};

/**
 * Gives a tally's or a fleet's metrics to an OpenTelemetry reader. What cannot be read goes to the
 * result's `errors`, and the other metrics are still exported.
 *
 * @example
 * new PeriodicExportingMetricReader({ exporter, metricProducers: [metricProducer(tally)] });
 */
export function metricProducer(source: Source, options: ProducerOptions = {}): MetricProducer {
  checkSource(source);
  checkOptions('options', options, ['histogram', 'attributes', ...EXPORT_OPTIONS]);
  const { histogram = 'explicit', attributes = {} } = options;
  checkChoice('histogram', histogram, ['explicit', 'exponential']);
  const { families, read } = createGatherer(source, readCollectors(options));
  const labels = readFixedLabels(
    'attributes',
    attributes,
    source,
    families,
    CONVENTIONAL_ATTRIBUTES,
  );
  // Unlike labels, attributes keep their types.
  const style = {
    histogram,
    labels,
    typed: { ...attributes },
    restarts: new Map<number, number>(),
  };

  return {
    async collect({ timeoutMillis } = {}) {
      const reading = await read(timeoutMillis);
      const metrics = await runPaced(renderMetrics(families, reading, style));
      return {
        resourceMetrics: {
          resource: NO_RESOURCE,
          scopeMetrics: [{ scope: { name: 'tallyring' }, metrics }],
        },
        errors: [...reading.errors],
      };
    },
  };
}
