import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** `tallyring` from the built checkout in the folder BASELINE, or nothing if that is not set. */
export async function baseline() {
  const folder = process.env.BASELINE;
  return folder ? import(pathToFileURL(resolve(folder, 'dist/core/index.js')).href) : undefined;
}
