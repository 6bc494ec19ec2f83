// Usage: pnpm bench [--json] [question ...]
//
// Each other file in this folder is one question, and exports:
//   title       what it asks
//   contenders  name → set-up function. It runs in a process of its own and gives the function
//               that measures one round, or nothing if the contender cannot run here.
//   rows        { label, value(round), unit?, atMost?, atLeast?, goal? }, where `round` holds every
//               contender's result from the same round. Without a unit, a row is a ratio.
//   rounds      how many, if not nine
//   together    lists of contenders that run at the same time, in new processes each round
//   warmUps     how many of their runs are not counted, if not three
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { formatRow, summarise } from './support/report.js';
import { runRounds } from './support/rounds.js';

const { values: flags, positionals } = parseArgs({
  options: { json: { type: 'boolean' } },
  allowPositionals: true,
});
const questions = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith('.js') && file !== 'run.js')
  .map((file) => basename(file, '.js'));
const unknown = positionals.find((name) => !questions.includes(name));
if (unknown) {
  console.error(`There is no question "${unknown}". Choose from: ${questions.join(', ')}`);
  process.exit(2);
}

const print = flags.json ? () => {} : console.log;
const report = {
  node: process.version,
  hardware: `${availableParallelism()} × ${cpus()[0]?.model}, ${process.platform} ${process.arch}`,
  questions: [],
};
print(`Node ${report.node} on ${report.hardware}. Median of the rounds (lowest … highest).`);

for (const name of positionals.length > 0 ? positionals : questions) {
  const url = new URL(`${name}.js`, import.meta.url);
  const question = await import(url.href);
  print(`\n${name}: ${question.title}`);
  const rounds = await runRounds(url, question);
  const rows = question.rows.map((row) => summarise(row, rounds));
  for (const row of rows) print(formatRow(row));
  report.questions.push({ name, title: question.title, rounds: rounds.length, rows });
}
if (flags.json) console.log(JSON.stringify(report, null, 2));
