// Compiles once and lays the result out twice: `packages/*/dist` for the @tallyring/* packages,
// and `dist/*` for the root package, which is all that `npm install <git URL>` sees.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const compiled = join(root, '.cache', 'tsc');
const rootDist = join(root, 'dist');

function replaceFolder(from, to) {
  rmSync(to, { recursive: true, force: true });
  cpSync(from, to, { recursive: true });
}

/**
 * A package's `embed.js` gives the texts that it needs at run time. They become the module
 * `embedded.js`, because a file read from beside the code is gone once the user bundles the app.
 */
async function embedTexts(name, folder) {
  const script = join(root, 'packages', name, 'embed.js');
  if (!existsSync(script)) return;
  const { embed } = await import(pathToFileURL(script).href);
  const lines = Object.entries(await embed()).map(
    ([key, text]) => `export const ${key} = ${JSON.stringify(text)};\n`,
  );
  writeFileSync(join(folder, 'embedded.js'), lines.join(''));
}

function pointImportsAtSiblings(file) {
  const code = readFileSync(file, 'utf8').replace(
    /(from |import\()(['"])@tallyring\/(\w+)(?:\/(\w+))?\2/g,
    (_, keyword, quote, name, entry = 'index') => {
      const path = relative(dirname(file), join(rootDist, name, `${entry}.js`));
      return `${keyword}${quote}${path.replaceAll(sep, '/')}${quote}`;
    },
  );
  writeFileSync(file, code);
}

rmSync(compiled, { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--outDir', compiled], {
  cwd: root,
  stdio: 'inherit',
});

for (const name of readdirSync(compiled)) {
  const folder = join(compiled, name, 'src');
  await embedTexts(name, folder);
  replaceFolder(folder, join(root, 'packages', name, 'dist'));
  replaceFolder(folder, join(rootDist, name));
}
for (const path of readdirSync(rootDist, { recursive: true })) {
  if (/\.(js|ts)$/.test(path)) pointImportsAtSiblings(join(rootDist, path));
}
