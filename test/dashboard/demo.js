import { fileURLToPath } from 'node:url';
import { startProgram } from '../support/programs.js';

const MAIN = fileURLToPath(new URL('../../examples/demo/main.js', import.meta.url));

/** Starts `demo --keep` with a short first burst. `url` is the dashboard's, as printed. */
export async function startDemo() {
  const { match, stop } = await startProgram(
    process.execPath,
    [MAIN, '--keep', '--requests', '3000'],
    { ready: /Dashboard: +(\S+)\n/ },
  );
  return { url: match[1], stop };
}
