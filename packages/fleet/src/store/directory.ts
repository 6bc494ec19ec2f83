import { randomUUID } from 'node:crypto';
import { constants } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { HOUR, mustBe } from '@tallyring/core/internal';
import { PREFIX } from '../format/names.ts';
import {
  close,
  fstat,
  fsync,
  link,
  lstat,
  mkdir,
  open,
  readdir,
  readFile,
  unlink,
  writeFile,
} from './files.ts';
import type { FleetStore } from './store.ts';

const MAX_FILE_BYTES = 256 * 2 ** 20;
const DRAFT = /^\.[\da-f-]{36}\.draft$/;

/** Gives `undefined` in place of a failure with that code. */
function unless(code: string): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
  };
}
const unlessMissing = unless('ENOENT');

async function readRecord(path: string): Promise<string | Error | undefined> {
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    try {
      const stats = await fstat(file);
      if (!stats.isFile()) return new Error('it is not a file');
      if (stats.size > MAX_FILE_BYTES) return new Error(`it is over ${MAX_FILE_BYTES} bytes`);
      return await readFile(file, 'utf8');
    } finally {
      await close(file);
    }
  } catch (caught) {
    const error = caught as NodeJS.ErrnoException;
    return error.code === 'EACCES' || error.code === 'ELOOP' ? error : unlessMissing(error);
  }
}

/** Tells whether the name was free. A link, unlike a rename, never replaces another's file. */
async function writeRecord(path: string, bytes: Uint8Array): Promise<boolean> {
  const folder = dirname(path);
  const draft = join(folder, `.${randomUUID()}.draft`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  try {
    const file = await open(draft, 'wx', 0o600);
    try {
      await writeFile(file, bytes);
      await fsync(file);
    } finally {
      await close(file);
    }
    return (await link(draft, path).then(() => true, unless('EEXIST'))) ?? false;
  } finally {
    await unlink(draft).catch(unlessMissing);
  }
}

/** A process that is killed in mid-write leaves its draft behind. */
async function removeIfAbandoned(draft: string): Promise<void> {
  if ((await lstat(draft)).mtimeMs < Date.now() - HOUR) await unlink(draft);
}

async function listFolder(folder: string): Promise<string[]> {
  const scan = async () => (await readdir(folder).catch(unlessMissing)) ?? [];
  // One scan can miss both a file that is made meanwhile and the one that it replaces.
  const names = [...new Set([...(await scan()), ...(await scan())])];
  const drafts = names.filter((name) => DRAFT.test(name));
  await Promise.allSettled(drafts.map((name) => removeIfAbandoned(join(folder, name))));
  return names.filter((name) => !name.startsWith('.'));
}

/**
 * Keeps a fleet in a folder, for the processes of one user on one host. The folder is made if need
 * be, and should hold nothing else.
 *
 * @example
 * const fleet = await joinFleet(tally, { store: directoryStore('.tallyring') });
 */
export function directoryStore(path: string | URL): FleetStore {
  const isUrl = path instanceof URL || (typeof path === 'string' && path.startsWith('file://'));
  const given = isUrl ? fileURLToPath(path) : path;
  if (typeof given !== 'string' || given.trim() === '') {
    throw new TypeError(mustBe('path', 'the path of a folder', path));
  }
  if (/^~($|\/)/.test(given)) {
    throw new TypeError(mustBe('path', 'without ~, which only a shell expands', path));
  }
  const folder = resolve(given);
  // Format 2 is in a hidden folder, because releases that know only format 1 pass over those.
  const pathOf = (name: string) => join(folder, name.startsWith(PREFIX) ? `.${name}` : name);

  return {
    label: folder,
    async list() {
      const [older, names] = [await listFolder(folder), await listFolder(pathOf(PREFIX))];
      return { names: [...older, ...names.map((name) => PREFIX + name)] };
    },
    async get(names) {
      // One at a time: the server needs its file descriptors and its thread pool.
      const texts = [];
      for (const name of names) texts.push(await readRecord(pathOf(name)));
      return texts;
    },
    async create(name, bytes, after) {
      if (after && !(await lstat(pathOf(after)).catch(unlessMissing)))
        return { outcome: 'orphaned' };
      if (await writeRecord(pathOf(name), bytes)) return { outcome: 'stored' };
      const found = await readRecord(pathOf(name));
      if (found === String(bytes)) return { outcome: 'stored' };
      return { outcome: found === undefined ? 'orphaned' : 'taken' };
    },
    async remove(names) {
      for (const name of names) await unlink(pathOf(name)).catch(unlessMissing);
    },
  };
}
