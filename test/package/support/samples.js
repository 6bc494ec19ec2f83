import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** What a sample may use without declaring it. */
const GLOBALS = `declare const app: import('express').Express;
declare const tally: import('tallyring').Tally;
`;

const compilerOptions = {
  strict: true,
  module: 'nodenext',
  noEmit: true,
  skipLibCheck: true,
  types: ['node'],
  paths: { '@tallyring/*': [resolve('dist/*/index.d.ts')] },
};

/** Type-checks the ```ts blocks of the pages against the build. */
export function checkSamples(pages) {
  // Under test/, where the frameworks and clients that the samples import are installed.
  const folder = resolve('test/.cache/samples');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  let samples = 0;
  for (const page of pages) {
    const blocks = [...readFileSync(page, 'utf8').matchAll(/```ts\n(.*?)```/gs)];
    for (const [index, [, code]] of blocks.entries()) {
      const file = `${page.replaceAll('/', '-')}-${index + 1}.ts`;
      writeFileSync(join(folder, file), `${code}\nexport {};\n`);
    }
    samples += blocks.length;
  }
  writeFileSync(join(folder, 'globals.d.ts'), GLOBALS);
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const args = ['node_modules/typescript/bin/tsc', '-p', folder];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  return { samples, status, errors: stdout };
}
