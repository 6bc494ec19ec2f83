// The options that every exporter has, and their checks.
import { valueLabel } from '../labels.ts';
import { mustBe } from '../options/check.ts';
import { checkInteger } from '../options/number.ts';
import { COLLECTOR, type Collector, type NamedCollector } from './collector.ts';

export interface ExportOptions {
  /** Limiters to report, each under the name that its metrics carry: `{ api: limiter }`. */
  limiters?: Readonly<Record<string, object>> | undefined;
  /** Meters, collections and running means to report, by name: `{ tokens: collection }`. */
  aggregates?: Readonly<Record<string, object>> | undefined;
  /** How many keys of each aggregate become labels. The rest are added up as `(other)`. Default 100. */
  maxAggregateKeys?: number | string | undefined;
}

export const EXPORT_OPTIONS = ['limiters', 'aggregates', 'maxAggregateKeys'];

const MAX_AGGREGATE_KEYS = 10_000;

/** Refuses a `Map` or an array too, whose entries would be ignored or named by number. */
export function entriesOf(option: string, allowed: string, value: unknown): [string, unknown][] {
  if (Object.prototype.toString.call(value) !== '[object Object]') {
    throw new TypeError(mustBe(option, allowed, value));
  }
  return Object.entries(value as object);
}

export function readCollectors(options: ExportOptions): NamedCollector[] {
  const { limiters = {}, aggregates = {}, maxAggregateKeys = 100 } = options;
  const maxKeys = checkInteger('maxAggregateKeys', maxAggregateKeys, 1, MAX_AGGREGATE_KEYS);

  function named(kind: string, given: unknown, expected: string): NamedCollector[] {
    const option = `${kind}s`;
    const allowed = 'an object that gives each a name, such as { api: … }';
    if (COLLECTOR in Object(given)) throw new TypeError(mustBe(option, allowed, given));
    return entriesOf(option, allowed, given).map(([name, value]) => {
      if (name === '' || valueLabel(name) !== name) {
        throw new TypeError(mustBe(`each name in ${option}`, 'text of 1 to 128 characters', name));
      }
      const owner = Object(value);
      const collector: Collector | undefined = owner[COLLECTOR];
      if (collector?.kind !== kind)
        throw new TypeError(mustBe(`${option}.${name}`, expected, value));
      return { ...collector, name, owner, read: () => collector.read(maxKeys) };
    });
  }

  return [
    ...named('limiter', limiters, 'a limiter'),
    ...named('aggregate', aggregates, 'a meter, a collection or a running mean'),
  ];
}
