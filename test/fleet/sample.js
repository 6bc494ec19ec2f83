import { readdirSync, readFileSync } from 'node:fs';

/** A directory store of format version 1. Its files never change: every release must open them. */
export const SAMPLE = new URL('samples/directory-v1/', import.meta.url);
/** When its last record was written. */
export const SAMPLE_TIME = Date.UTC(2026, 0, 1, 0, 20);

export function readSample() {
  return new Map(
    readdirSync(SAMPLE).map((name) => [name, readFileSync(new URL(name, SAMPLE), 'utf8')]),
  );
}
