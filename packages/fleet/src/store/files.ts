// The calls that a directory store makes. Each runs in Node's thread pool, except on a busy loop: there
// each would wait a whole turn for microseconds of work, and one record takes a dozen of them.
import fs from 'node:fs';
import { promisify } from 'node:util';
import { isLoopBusy } from '@tallyring/core/internal';

function either<Args extends unknown[], Result>(
  now: (...args: Args) => Result,
  later: CallableFunction,
) {
  const pooled = promisify(later) as (...args: Args) => Promise<Result>;
  return async (...args: Args) => (isLoopBusy() ? now(...args) : pooled(...args));
}

export const open = either(fs.openSync, fs.open);
export const close = either(fs.closeSync, fs.close);
export const link = either(fs.linkSync, fs.link);
export const rename = either(fs.renameSync, fs.rename);
export const unlink = either(fs.unlinkSync, fs.unlink);
export const mkdir = either(fs.mkdirSync, fs.mkdir);
export const writeFile = either(fs.writeFileSync, fs.writeFile);
export const fstat = either((file: number) => fs.fstatSync(file), fs.fstat);
export const lstat = either((path: string) => fs.lstatSync(path), fs.lstat);
export const readdir = either((path: string) => fs.readdirSync(path), fs.readdir);
export const readFile = either((file: number) => fs.readFileSync(file), fs.readFile);
/** Always in the pool, because it waits for the disk. */
export const fsync = promisify(fs.fsync);

/** A few at a time: the server needs its file descriptors and its thread pool. */
export async function inBatches<In, Out>(items: readonly In[], call: (item: In) => Promise<Out>) {
  const results: Out[] = [];
  for (let at = 0; at < items.length; at += 8)
    results.push(...(await Promise.all(items.slice(at, at + 8).map(call))));
  return results;
}
