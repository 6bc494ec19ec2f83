// Stops the writer after each single step in the key tables, and runs a reader and a successor there.
import { expect, test, vi } from 'vitest';
import { applySteps, journalledAtomics, recordSteps } from '../../../../test/support/journal.js';
import { KEY_WINDOWS } from '../query/reader.ts';
import { KEY_TABLES_BYTES, KEYS } from './key-layout.ts';
import { KeyTables } from './key-tables.ts';

const journal = vi.hoisted(() => ({ on: false }));
vi.stubGlobal('Atomics', journalledAtomics);
vi.mock('./views.ts', async (original) => {
  const { journalledViews } = await import('../../../../test/support/journal.js');
  return journalledViews(await original(), journal);
});

const numbered = (count, prefix) => Array.from({ length: count }, (_, index) => prefix + index);
const full = [...numbered(KEYS, 'k'), ...numbered(KEYS, 'k')];

const CALLS = {
  'counts a listed key': { before: ['a', 'b'], key: 'a' },
  'lists a key': { before: ['a'], key: 'newcomer' },
  'counts a key in the filter': { before: full, key: 'newcomer' },
  'evicts a key': { before: [...full, 'newcomer', 'newcomer'], key: 'newcomer' },
  'reuses a table': { before: ['k0', 'x', 'x'], key: 'x', second: 70 },
};

/** Every key that was sent must be within its bounds, with or without the interrupted request. */
function isHonest(tables, second, sent, interrupted) {
  const [slice = { floor: 0, keys: [] }] = tables.slices(
    KEY_WINDOWS[0],
    second * 1000,
    second * 1000,
    String,
  );
  const exact = new Map([[interrupted, 0]]);
  for (const key of sent) exact.set(key, (exact.get(key) ?? 0) + 1);
  const listedAreRight = slice.keys.every(({ key, count, error, statuses }) => {
    const truth = exact.get(key);
    exact.delete(key);
    const most = truth + Number(key === interrupted);
    return truth <= count && count - error <= most && statuses[0] === count - error;
  });
  const floorIsRight = slice.floor <= (sent.length + 1) / KEYS;
  return listedAreRight && floorIsRight && [...exact.values()].every((n) => n <= slice.floor);
}

function faultsOf({ before, key, second = 0 }, reorder = (steps) => steps) {
  const buffer = new SharedArrayBuffer(KEY_TABLES_BYTES);
  const first = new KeyTables(buffer, 0);
  for (const one of before) first.add(one, 0, 200, 0);
  const memory = new Int32Array(buffer);
  const saved = memory.slice();
  journal.on = true;
  const steps = reorder(recordSteps(() => new KeyTables(buffer, 0).add(key, second, 200, 1)));
  journal.on = false;
  expect(steps.length).toBeGreaterThan(0);

  const sent = second === 0 ? before : [];
  const later = [key, 'k0', 'k0', ...numbered(KEYS + 50, 'k'), ...numbered(KEYS + 50, 'n'), key];
  const faults = [];
  for (let stop = 0; stop <= steps.length; stop++) {
    memory.set(saved);
    applySteps(steps.slice(0, stop));
    const next = new KeyTables(buffer, 0);
    if (!isHonest(next, second, sent, key)) faults.push(`reader, step ${stop}`);
    next.repair();
    for (const one of later) next.add(one, second, 200, 0);
    if (!isHonest(next, second, [...sent, ...later], key)) faults.push(`successor, step ${stop}`);
  }
  return faults;
}

test.each(Object.keys(CALLS))('a writer may die at any step while it %s', (name) => {
  expect(faultsOf(CALLS[name])).toEqual([]);
});

test.each(['evicts a key', 'reuses a table'])(
  'publishing too soon is caught where it %s',
  (name) => {
    const publishFirst = (steps) => steps.toSorted((a, b) => b.atomic - a.atomic);
    expect(faultsOf(CALLS[name], publishFirst)).not.toEqual([]);
  },
);
