// The summary of a limiter or an aggregate is JSON in which some numbers are marked as counters.
import type { Counter, FleetCollectors, Summarisable } from '@tallyring/core/internal/export';
import type { StateHead } from '../format/state.ts';

type Summarised = NonNullable<StateHead['collector']>;
type Replace = (name: string, value: number) => unknown;

/** The summary with each counter replaced. `replace` is given its name among the fleet's counters. */
export function mapCounters({ kind, name, summary }: Summarised, replace: Replace): object {
  return JSON.parse(JSON.stringify(summary), (_, each: Counter | null) =>
    each?.counter ? replace(JSON.stringify([kind, name, each.counter]), each.value) : each,
  );
}

/** Of two numbers or booleans the higher, field by field. Of anything else, the first that is there. */
function highest<Value>(a: Value, b: Value): Value {
  if (a?.constructor === Object && b?.constructor === Object) {
    const names = Object.keys({ ...a, ...b }) as (keyof Value)[];
    return Object.fromEntries(names.map((name) => [name, highest(a[name], b[name])])) as Value;
  }
  return (typeof a === 'number' || typeof a === 'boolean') && b > a ? b : (a ?? b);
}

/** `all` has the newest process's first. Gauges come from the `fresh` ones, if there are any. */
export function summariesOf(
  all: readonly Summarised[],
  fresh: readonly Summarised[],
  counters: StateHead['counters'],
): FleetCollectors['summaries'] {
  return (kind, given: readonly Summarisable[] = []) => {
    const own = given.map(({ name, summary }) => ({ kind, name, summary: summary() }));
    const known = [...own, ...all.filter((each) => each.kind === kind)];
    const summed = (each: Summarised) => mapCounters(each, (name) => counters[name] ?? 0);
    const summaries = new Map<string, object>();
    for (const first of known) {
      if (summaries.has(first.name)) continue;
      const alike = fresh.filter((each) => each.kind === kind && each.name === first.name);
      summaries.set(first.name, (alike.length > 0 ? alike : [first]).map(summed).reduce(highest));
    }
    return summaries;
  };
}
