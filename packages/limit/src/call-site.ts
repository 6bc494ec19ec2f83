// Where a limiter is made in the source. Processes of one app agree on that, whatever their order.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

type AnyFunction = (...args: never[]) => unknown;

export interface CallSite {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** The place that called `callee`, which is running now. */
export function callerOf(callee: AnyFunction): CallSite {
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    // Two, because the first may be a built-in such as `Array.map`.
    Error.stackTraceLimit = 2;
    Error.prepareStackTrace = (_, frames) => frames;
    const trace: { stack?: NodeJS.CallSite[] } = {};
    Error.captureStackTrace(trace, callee);
    const frame = trace.stack?.find((each) => each.getFileName());
    const file = frame?.getFileName() ?? '';
    return {
      file: file.startsWith('file:') ? fileURLToPath(file) : file,
      line: frame?.getLineNumber() ?? 0,
      column: frame?.getColumnNumber() ?? 0,
    };
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

/** Names the place by its line's text, so that the name outlasts a deploy which only moves the line. */
export function lastingName({ file, line, column }: CallSite): string {
  if (!existsSync(file)) return JSON.stringify([file, line, column]);
  const lines = readFileSync(file, 'utf8').split('\n', line);
  const text = lines.at(-1);
  const occurrence = lines.filter((each) => each === text).length;
  return JSON.stringify([relative(packageOf(file), file), text, occurrence, column]);
}

function packageOf(path: string): string {
  const folder = dirname(path);
  return folder === path || existsSync(join(folder, 'package.json')) ? folder : packageOf(folder);
}
