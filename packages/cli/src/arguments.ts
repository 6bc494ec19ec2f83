import { parseArgs } from 'node:util';
import { parseDecimal } from '@tallyring/core/internal';
import { spanOf } from '@tallyring/core/internal/query';
import { causeOf, UsageError } from './errors.ts';

export const HELP = `Usage: tallyring top <dashboard URL | store folder | redis URL> [options]

Shows what changed, and the routes, clients and processes behind it. The view is
live in a terminal, and printed once into a pipe.

Options:
  -w, --window <time>      What the figures cover: 30s, 5m, 1h, 24h. Default: 1m
      --name <name>        Which fleet, if a Redis holds several
      --key-prefix <text>  The keyPrefix of the app's Redis client
      --once               Print once, with every row
      --json               Print the report once, as stats.json has it
  -h, --help               Print this

Environment:
  TALLYRING_USERNAME, TALLYRING_PASSWORD  For the dashboard, or for Redis
  TALLYRING_TOKEN                         Sent to a dashboard as a bearer token
  NO_COLOR                                Turns colour off

Examples:
  tallyring top localhost:3000/dashboard
  tallyring top .tallyring --window 5m
  tallyring top redis://localhost:6379 --json
`;

const OPTIONS = {
  window: { type: 'string', short: 'w' },
  name: { type: 'string' },
  'key-prefix': { type: 'string' },
  once: { type: 'boolean' },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

const misuse = (cause: string) => new UsageError(`${cause}. See tallyring --help`);

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    // Node goes on to advise on arguments that start with a dash.
    throw misuse(causeOf(error).replace(/\.\s.*/s, ''));
  }
}

function checkWindow(window: string): void {
  // Typed at a prompt, a bare number is hardly ever milliseconds.
  if (parseDecimal(window) !== undefined)
    throw misuse('--window needs a unit, as in 30s, 5m or 1h');
  try {
    spanOf(0, window);
  } catch (error) {
    throw misuse(`--${causeOf(error)}`);
  }
}

/** Gives nothing if the user asks for help. No message repeats a target, which may hold a password. */
export function readArguments(args: string[]) {
  const { values, positionals } = parse(args);
  const [command, target = '', ...others] = positionals;
  if (values.help || command === 'help' || args.length === 0) return undefined;
  if (command !== 'top') throw misuse("the first argument must be 'top'");
  if (target.trim() === '')
    throw misuse('top needs a dashboard URL, a store folder or a redis URL');
  if (others.length > 0) throw misuse(`top takes one target; got ${others.length + 1}`);
  if (values.window !== undefined) checkWindow(values.window);
  return { ...values, target: target.trim() };
}
