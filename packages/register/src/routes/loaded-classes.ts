import { createRequire } from 'node:module';

/** The prototypes of the classes that matching files export, if they were loaded before `register`. */
export function loadedPrototypes(file: RegExp): object[] {
  const { cache } = createRequire(process.execPath);
  const paths = Object.keys(cache).filter((path) => file.test(path));
  return paths.flatMap((path) => cache[path]?.exports?.prototype ?? []);
}
