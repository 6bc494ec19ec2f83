// A filter's values are spelt as `end` would store them, so that what went in can be asked for.
import { METHODS, routeLabel, type SeriesName, statusLabel, valueLabel } from '../labels.ts';
import { checkOptions, mustBe } from '../options/check.ts';
import type { StatsFilter } from '../types.ts';
import type { Reader } from './reader.ts';

type Matcher = (name: SeriesName) => boolean;

const STATUS_CLASS = /^\s*([1-9])xx\s*$/i;

function text(name: string, value: unknown): string {
  if (typeof value !== 'string') throw new TypeError(mustBe(name, 'a string', value));
  return value;
}

/** A filter that has been checked. */
export interface Selection {
  readonly method?: string | undefined;
  readonly route?: string | undefined;
  /** The lowest and the highest. */
  readonly statuses?: readonly [number, number] | undefined;
  readonly labels: Readonly<Record<string, string>>;
}

function readMethod(given: unknown): string {
  const method = text('method', given).trim().toUpperCase();
  if (METHODS.includes(method)) return method;
  throw new RangeError(mustBe('method', `one of ${METHODS.join(', ')}`, given));
}

function readStatuses(given: unknown): [number, number] {
  const digit = typeof given === 'string' ? STATUS_CLASS.exec(given)?.[1] : undefined;
  if (digit) return [Number(digit) * 100, Number(digit) * 100 + 99];
  const status = statusLabel(given);
  if (status !== undefined) return [status, status];
  throw new RangeError(mustBe('status', "from 100 to 999, or a class such as '5xx'", given));
}

function readLabels(labels: object, declared: readonly string[]): Record<string, string> {
  const plain = typeof labels === 'object' && labels !== null && !(Symbol.iterator in labels);
  if (!plain) throw new TypeError(mustBe('labels', 'an object', labels));
  const entries = Object.entries(labels).map(([label, given]) => {
    if (!declared.includes(label)) {
      const allowed = `declared in createTally's labels (${declared.join(', ') || 'there are none'})`;
      throw new TypeError(mustBe('each of labels', allowed, label));
    }
    const value = valueLabel(given);
    if (value === undefined) {
      throw new TypeError(mustBe(`labels.${label}`, 'a string, number or boolean', given));
    }
    return [label, value];
  });
  return Object.fromEntries(entries);
}

/** Throws if any part of the filter could not be applied. */
export function selectionOf(
  reader: Pick<Reader, 'labelNames'>,
  filter: StatsFilter = {},
): Selection {
  checkOptions('filter', filter, ['method', 'route', 'status', 'labels']);
  const { method, route, status, labels = {} } = filter;
  return {
    labels: readLabels(labels, reader.labelNames),
    method: method === undefined ? undefined : readMethod(method),
    route: route === undefined ? undefined : routeLabel(text('route', route)),
    statuses: status === undefined ? undefined : readStatuses(status),
  };
}

export const hasStatus = (statuses: Selection['statuses'], status: number): boolean =>
  statuses === undefined || (status >= statuses[0] && status <= statuses[1]);

export function matcherOf({ method, route, statuses, labels }: Selection): Matcher {
  const values = Object.entries(labels);
  return (name) =>
    (method === undefined || name.method === method) &&
    (route === undefined || name.route === route) &&
    hasStatus(statuses, name.status) &&
    values.every(([label, value]) => name.labels[label] === value);
}

/** For what has no status or labels, such as a request in flight. */
export function isOfRoutes(
  { method, route }: Selection,
  row: { method: string | null; route: string | null },
): boolean {
  return (method ?? row.method) === row.method && (route ?? row.route) === row.route;
}

/** The selection, narrowed to one value of the method, route, status or a label. */
export function narrowed(selection: Selection, part: string, value: string | number): Selection {
  if (typeof value === 'number') return { ...selection, statuses: [value, value] };
  if (part === 'method' || part === 'route') return { ...selection, [part]: value };
  return { ...selection, labels: { ...selection.labels, [part]: value } };
}
