// Labels that the user puts on every point, such as a version.
import { valueLabel } from '../labels.ts';
import { mustBe } from '../options/check.ts';
import { TALLY_STATE, type TallyState } from '../tally-state.ts';
import type { Source } from '../types.ts';
import type { Family, Labels } from './family.ts';
import { entriesOf } from './options.ts';
import { isOutcome } from './sums.ts';

/** Gives the values as text. One that is missing, as from an unset variable, is left out. */
export function readFixedLabels(
  option: string,
  labels: unknown,
  source: Source,
  families: readonly Family[],
  reserved: readonly string[] = [],
): Labels {
  const taken = [
    ...reserved,
    ...((source as { [TALLY_STATE]?: TallyState })[TALLY_STATE]?.reader.labelNames ?? []),
    ...families.flatMap(({ labelNames = [] }) => labelNames),
  ];
  const entries = entriesOf(option, "an object, such as { version: '4.2' }", labels);
  const texts = entries.map(([name, value]): [string, string] => {
    if (name === '' || taken.includes(name)) {
      throw new TypeError(mustBe(`each name in ${option}`, 'one that no metric has already', name));
    }
    const text = typeof value === 'string' ? value.toWellFormed() : valueLabel(value);
    if (text !== undefined && typeof value !== 'bigint') return [name, text];
    throw new TypeError(mustBe(`${option}.${name}`, 'a string, a number or a boolean', value));
  });
  return Object.fromEntries(texts.filter(([, text]) => text !== ''));
}

/**
 * A member that joins a fleet later may declare a fixed label's name. Its label then moves aside to
 * `exported_<name>`, as it would in Prometheus, so that no two series become one. On the counter of
 * outcomes it is a fixed `outcome` that moves aside, because alerts select by ours.
 */
export function withFixedLabels(labels: Labels, fixed: Labels): Labels {
  if (isOutcome(labels) && fixed.outcome !== undefined) {
    return { ...labels, ...withFixedLabels(fixed, labels) };
  }
  let all: Record<string, string> | undefined;
  for (const name in fixed) {
    all ??= { ...labels };
    const own = Object.hasOwn(labels, name) ? labels[name] : undefined;
    if (own !== undefined) all[`exported_${name}`] = own;
  }
  return all ? Object.assign(all, fixed) : labels;
}
