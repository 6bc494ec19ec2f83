import { readdirSync, readFileSync } from 'node:fs';

/** The records of a directory store in that format. They never change: every release must open them. */
export const sampleFolder = (format) => new URL(`samples/directory-v${format}/`, import.meta.url);
/** When each sample's last record was written. */
export const SAMPLE_TIME = Date.UTC(2026, 0, 1, 0, 20);
export const SAMPLE_TOTAL = 133;

/** A file's path in `memoryStore`. */
const PATHS = {
  1: (file) => file,
  2: (file) => `v2/${file}`,
  3: (file) => (file.startsWith('blocks/') ? file : `states/${file.replace(/\.\d+$/, '')}`),
};

export function readSample(format) {
  const folder = sampleFolder(format);
  const files = readdirSync(folder, { recursive: true }).filter((file) => file !== 'blocks');
  return new Map(
    files.map((file) => [PATHS[format](file), readFileSync(new URL(file, folder), 'utf8')]),
  );
}
