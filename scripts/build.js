// Compiles once and lays the result out twice: `packages/*/dist` for the @tallyring/* packages,
// and `dist/*` for the root package, which is all that `npm install <git URL>` sees. Each `dist`
// holds ES modules, and the same as CommonJS in `dist/cjs`.
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { PACKAGES, ROOT } from './workspace.js';

// The real path, because esbuild names its output by that.
const compiled = realpathSync(mkdtempSync(join(tmpdir(), 'tallyring-build-')));
const rootDist = join(ROOT, 'dist');

const SHEBANG = '#!/usr/bin/env node\n';
/** Makes Node and TypeScript take the folder's files as CommonJS. */
const COMMONJS_MANIFEST = '{ "type": "commonjs", "sideEffects": false }\n';

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: text.startsWith(SHEBANG) ? 0o755 : 0o644 });
}

/** The text of each file, by its path within the folder. */
function readFolder(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) =>
    /\.(js|ts|json)$/.test(path),
  );
  return new Map(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

/**
 * A package's `embed.js` gives the texts that it needs at run time. They become the module
 * `embedded.js`, because a file read from beside the code is gone once the user bundles the app.
 */
async function embedTexts(script, folder) {
  if (!existsSync(script)) return;
  const { embed } = await import(pathToFileURL(script).href);
  const lines = Object.entries(await embed()).map(
    ([key, text]) => `export const ${key} = ${JSON.stringify(text)};\n`,
  );
  write(join(folder, 'embedded.js'), lines.join(''));
}

/** Before 22.12, Node 22 prints a warning when a module imports JSON. */
function inlineJson(folder) {
  for (const [path, code] of readFolder(folder)) {
    if (!path.endsWith('.js')) continue;
    const inlined = code.replace(
      /^import (\w+) from '(\..*\.json)' with .*$/gm,
      (_, name, json) => `const ${name} = ${readFileSync(join(folder, dirname(path), json))};`,
    );
    if (inlined !== code) write(join(folder, path), inlined);
  }
}

/** The same files with the code converted. Declarations read the same in either format. */
async function toCommonJs(files, folder) {
  const { outputFiles } = await build({
    entryPoints: [...files.keys()]
      .filter((path) => path.endsWith('.js'))
      .map((path) => `./${path}`),
    absWorkingDir: folder,
    outbase: '.',
    outdir: '.',
    write: false,
    allowOverwrite: true,
    format: 'cjs',
    platform: 'node',
    // Jest's sandbox refuses `import()`.
    supported: { 'dynamic-import': false },
    logOverride: { 'empty-import-meta': 'error' },
  });
  return new Map([
    ...files,
    ...outputFiles.map(({ path, text }) => [relative(folder, path), text]),
  ]);
}

function pointImportsAtSiblings(code, file, dist) {
  return code.replace(
    /(from |import |import\(|require\()(['"])@tallyring\/(\w+)(?:\/([\w/]+))?\2/g,
    (_, keyword, quote, name, entry = 'index') => {
      const path = relative(dirname(file), join(dist, name, `${entry}.js`));
      return `${keyword}${quote}${path.replaceAll(sep, '/')}${quote}`;
    },
  );
}

function layOut(files, { name, folder }, subfolder) {
  const dist = join(rootDist, subfolder);
  for (const [path, text] of files) {
    write(join(folder, 'dist', subfolder, path), text);
    const file = join(dist, name, path);
    write(file, pointImportsAtSiblings(text, file, dist));
  }
}

async function buildPackage(part) {
  const output = join(compiled, part.name, 'src');
  rmSync(join(part.folder, 'dist'), { recursive: true, force: true });
  if (!existsSync(output)) return;
  await embedTexts(join(part.folder, 'embed.js'), output);
  inlineJson(output);
  const files = readFolder(output);

  for (const command of Object.values(part.manifest.bin ?? {})) {
    const path = relative('dist', command);
    if (files.has(path)) files.set(path, SHEBANG + files.get(path).replace(/^#!.*\n/, ''));
  }
  layOut(files, part, '.');

  // A command is never required, so it is free to use top-level await and `import.meta`.
  if (!part.manifest.exports) return;
  layOut(await toCommonJs(files, output), part, 'cjs');
  write(join(part.folder, 'dist', 'cjs', 'package.json'), COMMONJS_MANIFEST);
}

process.on('exit', () => rmSync(compiled, { recursive: true }));
const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '--outDir', compiled], {
  cwd: ROOT,
  stdio: 'inherit',
});
if (tsc.status !== 0) process.exit(1);

rmSync(rootDist, { recursive: true, force: true });
write(join(rootDist, 'cjs', 'package.json'), COMMONJS_MANIFEST);
await Promise.all(PACKAGES.map(buildPackage));
