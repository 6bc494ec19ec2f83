import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** The thread of `serveMetrics`, with all that it imports, as one script. */
export async function embed() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('src/thread.ts', import.meta.url))],
    absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
    bundle: true,
    platform: 'node',
    target: 'node20',
    write: false,
  });
  return { threadScript: outputFiles[0].text };
}
