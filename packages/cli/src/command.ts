import { HELP, readArguments } from './arguments.ts';
import { showLive } from './live.ts';
import { drawReport } from './screen/screen.ts';
import { printableJson } from './screen/text.ts';
import { openTarget } from './targets/open.ts';

const DEFAULT_COLUMNS = 80;
const DEFAULT_ROWS = 24;

/** Gives the text to print at the end. */
export async function runCommand(args: string[]): Promise<string> {
  const options = readArguments(args);
  if (!options) return HELP;
  const target = await openTarget(options.target, {
    name: options.name,
    prefix: options['key-prefix'],
  });
  // Before the screen is taken over, so that a wrong target gets one line.
  const report = await target.read(options.window);
  if (options.json) return `${printableJson(report)}\n`;

  const { stdin, stdout, env } = process;
  const colour = stdout.isTTY === true && !env.NO_COLOR && stdout.hasColors();
  const size = () => ({
    columns: stdout.columns || DEFAULT_COLUMNS,
    rows: stdout.rows || DEFAULT_ROWS,
  });
  if (options.once || !stdout.isTTY || env.TERM === 'dumb') {
    const view = { label: target.label, colour, columns: size().columns, rows: Infinity };
    return `${drawReport(report, view).join('\n')}\n`;
  }
  await showLive(target, report, { input: stdin, output: stdout, colour, size });
  return '';
}
