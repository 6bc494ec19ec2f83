import assert from 'node:assert/strict';
import { SECOND } from '../support/clock.js';

/** Sums differ in their last digits with the order of adding. Every other figure must be equal. */
const TOLERANCES = { mean: 1e-9, durationSum: 1e-9, p50: 0.02, p90: 0.02, p95: 0.02, p99: 0.02 };

function assertAlike(actual, expected, path, name, percentilesOptional) {
  if (expected !== null && typeof expected === 'object') {
    if (name === 'statuses' || name === 'labels' || Array.isArray(expected)) {
      assert.deepEqual(Object.keys(actual), Object.keys(expected), `${path}: the keys differ`);
    }
    for (const [field, value] of Object.entries(expected)) {
      assertAlike(actual[field], value, `${path}.${field}`, field, percentilesOptional);
    }
    return;
  }
  if (actual === expected) return;
  if (actual === null && percentilesOptional && /^p\d\d$/.test(name)) return;
  const numbers = typeof actual === 'number' && typeof expected === 'number';
  if (numbers && Math.abs(actual - expected) <= (TOLERANCES[name] ?? 0) * expected) return;
  assert.fail(`${path} is ${actual}, and should be ${expected}`);
}

export const nameOf = ({ method, route, status, labels, value }) =>
  JSON.stringify([method, route, status, labels, value]);

/** Rows that are equally busy may come in any order. */
const byName = (rows) => rows.toSorted((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));

const OTHER = '(other)';
const countOf = (rows) => rows.reduce((sum, row) => sum + row.count, 0);

/** Figures must be the true ones, or say that they may be short. Tells whether they said so. */
function assertFigures(actual, expected, path, percentilesOptional) {
  assert.equal(typeof actual.partial, 'boolean', `${path}.partial`);
  if (!actual.partial) assertAlike(actual, expected, path, '', percentilesOptional);
  else assert.ok(actual.count <= expected.count, `${path} has more than there was`);
  return actual.partial;
}

function assertRows(source, list, [read, window, ...rest], path) {
  const actual = source[read](window, ...rest);
  const [by, filter] = read === 'routes' ? [undefined, ...rest] : rest;
  const busiestFirst = actual.every((row, at) => at === 0 || actual[at - 1].count >= row.count);
  assert.ok(busiestFirst, `${path} is not busiest first`);
  assert.equal(countOf(actual), source.stats(window, filter).count, `${path} does not add up`);
  const named = actual.filter(({ route, value }) => (route ?? value) !== OTHER);
  const rows = new Map(named.map((row) => [nameOf(row), row]));
  const marks = list[read](window, ...rest).map((expected) => {
    const { method, route, value } = expected;
    const row = rows.get(nameOf(expected));
    rows.delete(nameOf(expected));
    if (row) return assertFigures(row, expected, `${path}, ${nameOf(row)}`);
    const isLabel = by !== undefined && !['method', 'route', 'status'].includes(by);
    const own = isLabel
      ? { labels: { ...filter?.labels, [by]: value } }
      : by
        ? { [by]: value }
        : { method, route };
    const { partial } = source.stats(window, { ...filter, ...own });
    assert.ok(partial, `${path} lacks ${nameOf(expected)}, and a filter on it gives a plain 0`);
    return true;
  });
  assert.deepEqual([...rows.keys()], [], `${path} has rows that never were`);
  return marks;
}

/**
 * Throws unless `source` answers the read as `list` does, or marks what may be short. Gives `partial`
 * for each of the figures. `where` starts the message.
 */
export function assertRead(source, list, [read, ...args], where) {
  const path = `${where}: ${read}(${JSON.stringify(args).slice(1, -1)})`;
  if (read === 'stats') return [assertFigures(source.stats(...args), list.stats(...args), path)];
  if (read === 'timeline') {
    const [actual, expected] = [source.timeline(...args), list.timeline(...args)];
    assert.equal(actual.length, expected.length, `${path}: the steps`);
    const isFine = args[1] % (10 * SECOND) !== 0;
    return actual.map((step, at) => assertFigures(step, expected[at], `${path}[${at}]`, isFine));
  }
  if (read !== 'series') return assertRows(source, list, [read, ...args], path);
  const bounds = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];
  assertAlike(byName(source.series()), byName(list.series(bounds)), path);
  return [];
}
