import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

/** The texts that the bundled packages embed in their turn. */
const embeddedTexts = {
  name: 'embedded texts',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/embedded\.js$/ }, ({ resolveDir }) => ({
      path: pathToFileURL(join(resolveDir, '../embed.js')).href,
      namespace: 'embedded',
    }));
    bundler.onLoad({ filter: /./, namespace: 'embedded' }, async ({ path }) => ({
      contents: JSON.stringify(await (await import(path)).embed()),
      loader: 'json',
    }));
  },
};

/** The thread that serves the port, with all that it imports, as one script. */
export async function embed() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('src/thread/main.ts', import.meta.url))],
    absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
    bundle: true,
    // Or its comments would name the folders of the build.
    minifyWhitespace: true,
    platform: 'node',
    target: 'node20',
    plugins: [embeddedTexts],
    write: false,
  });
  return { threadScript: outputFiles[0].text };
}
