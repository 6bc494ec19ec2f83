// One table's folder, named `<limiter>.<generation>`. docs/formats.md describes its files.
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MINUTE } from '@tallyring/core/internal';
import type { Settings } from '../options.ts';
import { LAYOUT_VERSION } from '../shm/memory.ts';

const HEADER = 'header.json';
/** The header and ten segments. */
const FILES = 11;

/** Written last, so a folder without it is one whose maker died. */
export interface Header {
  readonly version: number;
  readonly settings: Settings;
  readonly injectedClock: boolean;
  readonly seed: number[];
  /** The run of the machine in which the table was made. */
  readonly boot: string;
  /** The epoch time less that run's monotonic clock, in milliseconds. */
  readonly clockOffset: number;
}

/** The newest generation comes first. */
export function tablesIn(app: string): { folder: string; limiter: string; generation: number }[] {
  return readdirSync(app)
    .flatMap((name) => {
      const [, limiter, generation] = /^(\w+)\.(\d+)$/.exec(name) ?? [];
      return limiter ? [{ folder: join(app, name), limiter, generation: Number(generation) }] : [];
    })
    .sort((a, b) => b.generation - a.generation);
}

/** Nothing if the table is not whole, as when a cleaner of old files has been at it. */
export function headerOf(folder: string): Header | undefined {
  const header = readJson<Header>(join(folder, HEADER));
  const lacksFiles = header?.version === LAYOUT_VERSION && readdirSync(folder).length < FILES;
  return lacksFiles ? undefined : header;
}

export function writeHeader(folder: string, header: Header): void {
  writeJson(join(folder, HEADER), header);
}

export function readJson<Value>(file: string): Value | undefined {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

/** Whole or not at all, also through a power cut. */
export function writeJson(file: string, value: unknown): void {
  writeFileSync(`${file}.new`, JSON.stringify(value), { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}

export function removeTable(folder: string): void {
  rmSync(join(folder, HEADER), { force: true });
  rmSync(folder, { recursive: true, force: true });
}

/** Whether all its allowance has come back. The margin is for a wall clock that has been adjusted. */
export function isExpired(folder: string, { version, injectedClock }: Header): boolean {
  if (version !== LAYOUT_VERSION || injectedClock) return false;
  const { buffer, length } = new Uint8Array(readFileSync(join(folder, 'expiry-times')));
  const before = Date.now() - MINUTE;
  return new Float64Array(buffer, 0, Math.floor(length / 8)).every((expiry) => expiry < before);
}
