// The folder that holds a user's limiters: root/app/table/files. A process holds a shared lock on each
// app and table that it has open, so that no death can leave one looking used, or unused.
import {
  chmodSync,
  closeSync,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { KEPT, outlivesItsProcesses } from './apps.ts';
import type { Libc } from './libc.ts';
import { headerOf, isExpired, removeTable, tablesIn } from './table-folder.ts';

const SHARED_MEMORY = '/dev/shm';
const OTHERS_WRITE = 0o002;
const STICKY = 0o1000;

export function rootOf(path: string | undefined): string {
  if (path !== undefined) return resolve(path, 'tallyring-limiters');
  const folder = existsSync(SHARED_MEMORY) ? SHARED_MEMORY : tmpdir();
  return join(folder, `tallyring-${process.geteuid?.()}`);
}

/** Makes the folder, and throws if another user could put files in it. */
export function makePrivate(root: string): void {
  mkdirSync(root, { recursive: true, mode: 0o700 });
  const user = process.geteuid?.();
  const parent = dirname(root);
  const { uid, mode } = statSync(parent);
  // In a user namespace, /dev/shm and /tmp may seem to be nobody's.
  if (uid !== user && uid !== 0 && !(mode & STICKY)) {
    throw new Error(`${parent} belongs to another user`);
  }
  const stats = lstatSync(root);
  if (!stats.isDirectory() || stats.uid !== user || stats.mode & OTHERS_WRITE) {
    throw new Error(`${root} is not a folder that only this user can write to`);
  }
  // Kubernetes opens a volume's files to its fsGroup at each start.
  if (stats.mode & 0o077) chmodSync(root, 0o700);
}

/** Runs `work` while no other process opens or removes a table. No decision waits for this. */
export function withRoot<Result>(libc: Libc, root: string, work: () => Result): Result {
  let lock: number;
  try {
    makePrivate(root);
    lock = libc.lock(root, 'exclusive');
  } catch (error) {
    // The last process out has just removed it.
    const removed = (error as NodeJS.ErrnoException).code === 'ENOENT' && existsSync(dirname(root));
    if (removed) return withRoot(libc, root, work);
    throw error;
  }
  try {
    const isCurrent = lstatSync(root, { throwIfNoEntry: false })?.ino === fstatSync(lock).ino;
    if (isCurrent) return work();
  } finally {
    closeSync(lock);
  }
  return withRoot(libc, root, work);
}

/** Removes what no process uses or will need. Call it within `withRoot`. */
export function sweep(libc: Libc, root: string): void {
  const entries = readdirSync(root, { withFileTypes: true });
  for (const { name } of entries.filter((entry) => entry.isDirectory())) {
    const app = join(root, name);
    if (outlivesItsProcesses(name) || libc.isLocked(app)) sweepTables(libc, app);
    else rmSync(app, { recursive: true });
    if (name !== KEPT && existsSync(app) && !libc.isLocked(app)) removeIfEmpty(app);
  }
  for (const { name } of entries.filter((entry) => entry.isSymbolicLink())) {
    const alias = join(root, name);
    if (!outlivesItsProcesses(name) || !existsSync(alias)) rmSync(alias);
  }
}

function sweepTables(libc: Libc, app: string): void {
  const seen = new Set<string>();
  for (const { folder, limiter } of tablesIn(app)) {
    const header = headerOf(folder);
    const isReplaced = seen.has(limiter);
    if (header) seen.add(limiter);
    if (libc.isLocked(folder)) continue;
    if (!header || isReplaced || isExpired(folder, header)) removeTable(folder);
  }
}

export function removeIfEmpty(folder: string): void {
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}
