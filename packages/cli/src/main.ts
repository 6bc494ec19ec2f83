import { printable } from '@tallyring/core/internal/format';
import { runCommand } from './command.ts';
import { causeOf, UsageError } from './errors.ts';

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const written = (stream: NodeJS.WriteStream, text: string) =>
  new Promise((resolve) => stream.write(text, resolve));

try {
  await written(process.stdout, await runCommand(process.argv.slice(2)));
} catch (error) {
  await written(process.stderr, `tallyring: ${printable(causeOf(error).replace(/\s+/g, ' '))}\n`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
// A Redis client, or a read that has timed out, would keep the process alive.
process.exit();
