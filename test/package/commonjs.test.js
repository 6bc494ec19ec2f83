// What `require` gives, from the build in the repository. loaders.slow.test.js tries the packed one.
import { expect, test } from 'vitest';
import { LIBRARIES, run, subpath } from './support/apps.js';

const COMPARE = `
  const entries = process.argv.slice(1).map((name) => [name, require(name)]);
  Promise.all(entries.map(async ([name, required]) => {
    const imported = await import(name);
    const names = Object.keys(imported);
    return {
      name,
      missing: names.filter((key) => typeof required[key] !== typeof imported[key]),
      oneCopy: names.every((key) => required[key] === imported[key]),
    };
  })).then((results) => console.log(JSON.stringify(results)));`;

test.each([
  ['can', '--experimental-require-module', true],
  ['cannot', '--no-experimental-require-module', false],
])('where Node %s require an ES module, require gives every export', async (_, flag, oneCopy) => {
  const names = LIBRARIES.map(subpath);
  const entries = JSON.parse(await run('test', process.execPath, flag, '-e', COMPARE, ...names));
  // Two copies of `register` export one tally.
  const isOne = (name) => oneCopy || name === 'tallyring/register';
  expect(entries).toEqual(names.map((name) => ({ name, missing: [], oneCopy: isOne(name) })));
});
