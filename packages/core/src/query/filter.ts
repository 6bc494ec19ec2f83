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

function methodMatcher(given: unknown): Matcher {
  const method = text('method', given).trim().toUpperCase();
  if (!METHODS.includes(method)) {
    throw new RangeError(mustBe('method', `one of ${METHODS.join(', ')}`, given));
  }
  return (name) => name.method === method;
}

function routeMatcher(given: unknown): Matcher {
  const route = routeLabel(text('route', given));
  return (name) => name.route === route;
}

function statusMatcher(given: unknown): Matcher {
  const digit = typeof given === 'string' ? STATUS_CLASS.exec(given)?.[1] : undefined;
  if (digit) return (name) => Math.floor(name.status / 100) === Number(digit);
  const status = statusLabel(given);
  if (status === undefined) {
    throw new RangeError(mustBe('status', "from 100 to 999, or a class such as '5xx'", given));
  }
  return (name) => name.status === status;
}

function labelMatchers(labels: object, declared: readonly string[]): Matcher[] {
  const plain = typeof labels === 'object' && labels !== null && !(Symbol.iterator in labels);
  if (!plain) throw new TypeError(mustBe('labels', 'an object', labels));
  return Object.entries(labels).map(([label, given]) => {
    if (!declared.includes(label)) {
      const allowed = `declared in createTally's labels (${declared.join(', ') || 'there are none'})`;
      throw new TypeError(mustBe('each of labels', allowed, label));
    }
    const value = valueLabel(given);
    if (value === undefined) {
      throw new TypeError(mustBe(`labels.${label}`, 'a string, number or boolean', given));
    }
    return (name) => name.labels[label] === value;
  });
}

/** Throws if any part of the filter could not be applied. */
export function matcherOf(reader: Pick<Reader, 'labelNames'>, filter: StatsFilter = {}): Matcher {
  checkOptions('filter', filter, ['method', 'route', 'status', 'labels']);
  const { method, route, status, labels = {} } = filter;
  const matchers = labelMatchers(labels, reader.labelNames);
  if (method !== undefined) matchers.push(methodMatcher(method));
  if (route !== undefined) matchers.push(routeMatcher(route));
  if (status !== undefined) matchers.push(statusMatcher(status));
  return (name) => matchers.every((matches) => matches(name));
}
