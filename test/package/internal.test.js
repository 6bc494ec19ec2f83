import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGES } from '../../scripts/workspace.js';

/** For each value that is imported from the entry point, the packages that import it. */
function importersOf(entry) {
  const importers = new Map();
  const imports = new RegExp(`import \\{([^}]*)\\} from '@tallyring/core/${entry}'`, 'g');
  for (const { name, folder } of PACKAGES) {
    for (const file of readdirSync(join(folder, 'src'), { recursive: true })) {
      if (!file.endsWith('.ts')) continue;
      for (const [, list] of readFileSync(join(folder, 'src', file), 'utf8').matchAll(imports)) {
        for (const value of list.match(/\w+/g)) {
          importers.set(value, new Set(importers.get(value)).add(name));
        }
      }
    }
  }
  return importers;
}

test.each([
  ['internal', 2],
  ['internal/export', 1],
  ['internal/http', 1],
  ['internal/query', 1],
  ['internal/watch', 1],
])("each value in core's %s is used by at least %i other packages", async (entry, least) => {
  const values = Object.keys(await import(join(process.cwd(), `dist/core/${entry}.js`)));
  const importers = importersOf(entry);
  expect(values.length).toBeGreaterThan(0);
  expect(values.filter((value) => !(importers.get(value)?.size >= least))).toEqual([]);
});
