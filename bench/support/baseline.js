import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** A package from the built checkout in the folder BASELINE, or nothing if that is not set. */
export async function baseline(name = 'core') {
  const folder = process.env.BASELINE;
  return folder ? import(pathToFileURL(resolve(folder, `dist/${name}/index.js`)).href) : undefined;
}
