import type { Source } from '@tallyring/core';
import { checkOptions, checkSource, refusal } from '@tallyring/core/internal';
import { checkPrefix, FAMILIES, type Family, type Reading, read, UP } from './families.ts';

/** A registry of prom-client or of `@prometheus-io/client`. */
export interface Registry {
  readonly contentType: string;
  metrics(): Promise<string>;
  registerMetric(metric: never): void;
  getSingleMetric(name: string): unknown;
}

export interface RegisterOptions {
  /** Goes before every metric's name, such as `'shop_'`. */
  prefix?: string | undefined;
}

/** The shape that registries read. They rename a counter in place to write OpenMetrics. */
class RegisteredMetric {
  name: string;
  readonly type: string;
  readonly help: string;
  readonly aggregator = 'sum';
  readonly #family: Family;
  readonly #reading: () => Promise<Reading | undefined>;

  constructor(family: Family, prefix: string, reading: () => Promise<Reading | undefined>) {
    this.name = prefix + family.name;
    this.type = family.type;
    this.help = family.help;
    this.#family = family;
    this.#reading = reading;
  }

  async get() {
    const reading = await this.#reading();
    const { name, type, help, aggregator } = this;
    const values: object[] = [];
    if (reading) {
      this.#family.collect(reading, (value, labels = {}, suffix, le) => {
        values.push({
          value,
          labels: le === undefined ? labels : { le, ...labels },
          ...(suffix && { metricName: name + suffix }),
        });
      });
    } else if (this.#family.name === UP) {
      values.push({ value: 0, labels: {} });
    }
    return { name, type, help, aggregator, values };
  }

  /** The counts are the tally's, and other readers depend on them. */
  reset(): void {}
}

/**
 * Adds the metrics to the user's registry. If the source cannot be read, they are left out of that
 * scrape and `tallyring_up` is 0; the user's own metrics are still served.
 *
 * @example
 * registerTally(tally, register, { prefix: 'shop_' });
 */
export function registerTally(
  source: Source,
  registry: Registry,
  options: RegisterOptions = {},
): void {
  checkSource(source);
  if (typeof registry?.registerMetric !== 'function') {
    throw new TypeError(refusal('registry', 'a prom-client Registry', registry));
  }
  checkOptions('options', options, ['prefix']);
  const { prefix = '' } = options;
  checkPrefix(prefix);
  const taken = FAMILIES.find(({ name }) => registry.getSingleMetric(prefix + name));
  if (taken) {
    const allowed = `one that keeps clear of ${prefix}${taken.name}, which the registry has already`;
    throw new TypeError(refusal('prefix', allowed, prefix));
  }

  // A registry asks all its metrics in one tick, so they share a snapshot and agree with each other.
  let current: Promise<Reading | undefined> | undefined;
  function reading() {
    if (!current) {
      current = read(source).catch(() => undefined);
      queueMicrotask(() => {
        current = undefined;
      });
    }
    return current;
  }
  for (const family of FAMILIES) {
    registry.registerMetric(new RegisteredMetric(family, prefix, reading) as never);
  }
}
