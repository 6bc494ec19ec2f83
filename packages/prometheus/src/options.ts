import type { Source } from '@tallyring/core';
import { checkOptions, checkSource, mustBe } from '@tallyring/core/internal';
import {
  createGatherer,
  EXPORT_OPTIONS,
  type ExportOptions,
  type Gatherer,
  type Labels,
  type NamedCollector,
  readCollectors,
  readFixedLabels,
} from '@tallyring/core/internal/export';

export interface RegisterOptions extends ExportOptions {
  /** Goes before every metric's name, such as `'shop_'`. */
  prefix?: string | undefined;
  /** Fixed labels for every one of tallyring's metrics, such as `{ version: '4.2' }`. */
  labels?: Readonly<Record<string, string | number | boolean | undefined>> | undefined;
}

/** What is added to each metric's name and labels. */
export interface Naming {
  readonly prefix: string;
  readonly labels: Labels;
}

/** `others` are the names of the caller's own options. */
export function readOptions(
  source: Source,
  options: RegisterOptions,
  others: readonly string[] = [],
): { naming: Naming; collectors: NamedCollector[]; gatherer: Gatherer } {
  checkSource(source);
  checkOptions('options', options, [...others, 'prefix', 'labels', ...EXPORT_OPTIONS]);
  const { prefix = '', labels = {} } = options;
  if (typeof prefix !== 'string' || !/^([a-z_:][\w:]*)?$/i.test(prefix)) {
    const allowed = "letters, digits, '_' and ':', not starting with a digit, such as 'shop_'";
    throw new TypeError(mustBe('prefix', allowed, prefix));
  }
  const collectors = readCollectors(options);
  const gatherer = createGatherer(source, collectors);
  const fixed = readFixedLabels('labels', labels, source, gatherer.families);
  for (const name of Object.keys(fixed)) {
    if (!/^(?!__)[a-z_]\w*$/i.test(name)) {
      const allowed = "letters, digits and '_', not starting with a digit or '__'";
      throw new TypeError(mustBe('each name in labels', allowed, name));
    }
  }
  return { naming: { prefix, labels: fixed }, collectors, gatherer };
}
