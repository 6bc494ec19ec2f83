import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MANUAL } from '../../scripts/workspace.js';
import { brokenLinks, GUIDES, linksOf, PAGES } from './support/pages.js';
import { checkSamples } from './support/samples.js';

test('every code sample type-checks against the build', () => {
  const { samples, status, errors } = checkSamples(PAGES);
  expect(status, errors).toBe(0);
  expect(samples).toBeGreaterThan(PAGES.length - GUIDES.length);
});

test('no code sample escapes the checks', () => {
  // Only a guide's JavaScript is checked, by running it.
  const unchecked = (page) =>
    GUIDES.includes(page) ? /```(javascript|typescript)\n/ : /```(js|javascript|typescript)\n/;
  expect(PAGES.filter((page) => unchecked(page).test(readFileSync(page, 'utf8')))).toEqual([]);
});

test('every link within the project leads to a file, and to a heading if it names one', () => {
  expect(PAGES.flatMap(brokenLinks)).toEqual([]);
});

test('no link leads to a file that the package leaves out', () => {
  const ships = (file) => MANUAL.some((path) => `${file}/`.startsWith(`${path}/`));
  const leaving = PAGES.flatMap((page) =>
    linksOf(page)
      .filter(({ file }) => file !== page && !ships(file))
      .map(({ target }) => `${page}: ${target}`),
  );
  expect(leaving).toEqual([]);
});
