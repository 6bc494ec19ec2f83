import { randomUUID } from 'node:crypto';
import { constants } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { HOUR, mustBe } from '@tallyring/core/internal';
import { holdsTotals } from '../format/state.ts';
import * as files from './files.ts';
import type { Fetched, FleetStore, Folder, Named, StateChange } from './store.ts';

const MAX_FILE_BYTES = 256 * 2 ** 20;
/** So that a call ends well within its deadline. */
const FILES_PER_CALL = 64;
/** Hidden, because releases that know only format 1 pass over those. */
const SUBFOLDERS = { v1: '', v2: '.v2', states: '.v3', blocks: '.v3/blocks' };
/** Without `O_NONBLOCK`, opening a named pipe would wait for ever. */
const FOR_READING = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW;
const DRAFT = /^\.[\da-f-]{36}\.draft$/;

/** Gives `undefined` in place of a failure with that code. */
const unless = (code: string) => (error: NodeJS.ErrnoException) =>
  error.code === code ? undefined : Promise.reject(error);
const unlessMissing = unless('ENOENT');
const remove = (path: string) => files.unlink(path).catch(unlessMissing);
const statOf = (path: string) => files.lstat(path).catch(unlessMissing);

async function readRecord(path: string): Promise<Fetched> {
  try {
    const file = await files.open(path, FOR_READING);
    try {
      const stats = await files.fstat(file);
      if (!stats.isFile()) return new Error('it is not a file');
      if (stats.size > MAX_FILE_BYTES) return new Error(`it is over ${MAX_FILE_BYTES} bytes`);
      return String(await files.readFile(file));
    } finally {
      await files.close(file);
    }
  } catch (caught) {
    const error = caught as NodeJS.ErrnoException;
    return error.code === 'EACCES' || error.code === 'ELOOP' ? error : unlessMissing(error);
  }
}

/** Writes a draft, which `publish` gives its name. A crash of the host may spoil a block of windows. */
async function writeRecord(folder: string, { name, text }: Named, publish = files.link) {
  const draft = join(folder, `.${randomUUID()}.draft`);
  try {
    const file = await files.open(draft, 'wx', 0o600);
    try {
      await files.writeFile(file, text);
      if (publish === files.link || holdsTotals(name)) await files.fsync(file);
    } finally {
      await files.close(file);
    }
    await publish(draft, join(folder, name));
  } finally {
    await remove(draft);
  }
}

/** A process that is killed in mid-write leaves its draft behind. */
async function removeIfAbandoned(draft: string): Promise<void> {
  if ((await files.lstat(draft)).mtimeMs < Date.now() - HOUR) await files.unlink(draft);
}

async function listFolder(folder: string): Promise<string[]> {
  const scan = async () => (await files.readdir(folder).catch(unlessMissing)) ?? [];
  // One scan can miss both a file that is made meanwhile and the one that it replaces.
  const names = [...new Set([...(await scan()), ...(await scan())])];
  const drafts = names.filter((name) => DRAFT.test(name));
  await Promise.allSettled(drafts.map((name) => removeIfAbandoned(join(folder, name))));
  return names.filter((name) => !name.startsWith('.'));
}

/** A state's file is `<name>.<seq>`, and the highest counts. Gives each name's numbers. */
async function listStates(folder: string): Promise<Map<string, number[]>> {
  const states = new Map<string, number[]>();
  for (const file of await listFolder(folder)) {
    const [, name, seq] = /^(.+)\.([1-9]\d{0,15})$/.exec(file) ?? [];
    if (name) states.set(name, [...(states.get(name) ?? []), Number(seq)]);
  }
  return states;
}

/** A state that is replaced between the listing and the read is looked for again. */
async function readState(folder: string, name: string, listed: number[] | undefined) {
  for (let tries = 0, seqs = listed; seqs; seqs = (await listStates(folder)).get(name)) {
    const text = await readRecord(join(folder, `${name}.${Math.max(...seqs)}`));
    if (text !== undefined) return text;
    if (++tries === 100) throw new Error(`${name} is replaced faster than it can be read`);
  }
  return undefined;
}

/** Gives the `seq` that it found. */
async function changeState(folder: string, { name, seq, text }: StateChange): Promise<number> {
  const stored = (await listStates(folder)).get(name) ?? [];
  const found = Math.max(0, ...stored);
  if (text !== undefined) {
    if (found >= seq) return found;
    // A link, unlike a rename, never replaces another's file.
    const written = writeRecord(folder, { name: `${name}.${seq}`, text });
    if (!(await written.then(() => true, unless('EEXIST')))) return seq;
  }
  const replaced = stored.filter((old) => old <= seq).map((old) => join(folder, `${name}.${old}`));
  await files.inBatches(replaced, remove);
  return found;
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
  const root = resolve(given);
  const folderOf = (folder: Folder) => join(root, SUBFOLDERS[folder]);
  const [statesIn, blocksIn] = [folderOf('states'), folderOf('blocks')];
  const blockAt = (name: string) => join(blocksIn, name);

  return {
    label: root,
    async list(folder) {
      if (folder === 'states') return { names: [...(await listStates(statesIn)).keys()] };
      const names = await listFolder(folderOf(folder));
      return { names: folder === 'v2' ? names.map((name) => `v2/${name}`) : names };
    },
    async get(folder, names) {
      const states = folder === 'states' && (await listStates(statesIn));
      return files.inBatches(names.slice(0, FILES_PER_CALL), (name) =>
        states
          ? readState(statesIn, name, states.get(name))
          : readRecord(join(folderOf(folder), basename(name))),
      );
    },
    async write({ requires = [], blocks = [], states = [], removes = [] }) {
      const stats = await files.inBatches(requires.map(blockAt), statOf);
      const missing = requires.filter((_, at) => !stats[at]);
      if (missing.length > 0) return { missing, found: [] };
      await files.mkdir(blocksIn, { recursive: true, mode: 0o700 });
      await files.inBatches(blocks, (block) => writeRecord(blocksIn, block, files.rename));
      const found = await files.inBatches(states, (state) => changeState(statesIn, state));
      await files.inBatches(removes.map(blockAt), remove);
      return { missing, found };
    },
  };
}
