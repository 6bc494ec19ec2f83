// Opens the table that a host's processes share, or makes it.
//
// A table is used again only as it was made, and in the same run of the machine: after a power cut
// its pages may be of different ages. Otherwise a new generation takes over its counts.
import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, lstatSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { performance } from 'node:perf_hooks';
import { type SteadyClock, steadyClock } from '@tallyring/core/internal';
import type { Settings } from '../options.ts';
import { allocateCounters } from '../shm/counters.ts';
import { LAYOUT_VERSION, layOut, type Memory, newSeed } from '../shm/memory.ts';
import type { Allocator, Segment } from '../shm/segment.ts';
import { Table } from '../shm/table.ts';
import { digest } from './apps.ts';
import { type Libc, loadLibc } from './libc.ts';
import { MappedFile } from './mapped-file.ts';
import type { Place } from './place.ts';
import { removeIfEmpty, sweep, withRoot } from './root.ts';
import { type Header, headerOf, tablesIn, writeHeader } from './table-folder.ts';

export interface HostTable {
  readonly table: Table;
  readonly memory: Memory;
  readonly counters: Segment;
  /** True once something else has removed its files, so that new processes cannot join it. */
  isLost(): boolean;
}

const BOOT_ID = '/proc/sys/kernel/random/boot_id';

/** The locks of this thread's tables, and their roots. */
const locks = new Set<number>();
const roots = new Set<string>();
const unlocker = new FinalizationRegistry(unlock);

function unlock(lock: number): void {
  if (locks.delete(lock)) closeSync(lock);
}

/** `injected` is the user's clock. `lost` has the counts to begin with if the host has none. */
export function openHostTable(
  place: Place,
  settings: Settings,
  injected: SteadyClock | undefined,
  lost?: Memory,
): HostTable {
  const libc = loadLibc(place.koffi);
  return withRoot(libc, place.root, () => {
    sweep(libc, place.root);
    const app = enterApp(place);
    const wanted = { settings, injectedClock: injected !== undefined };
    // Where the system does not name its run, a table is used again only while it is open.
    const boot = existsSync(BOOT_ID) ? readFileSync(BOOT_ID, 'latin1').trim() : randomUUID();
    const all = tablesIn(app).filter(({ limiter }) => limiter === place.limiter);
    const generations = all.flatMap(({ folder }) => {
      const header = headerOf(folder);
      return header ? [{ folder, header }] : [];
    });
    const current = generations.find(
      ({ folder, header }) =>
        shapeOf(header) === shapeOf(wanted) && (header.boot === boot || libc.isLocked(folder)),
    );

    const [newest] = generations;
    const earlier = !current && newest ? map(libc, newest.folder, newest.header).memory : lost;
    const folder =
      current?.folder ?? join(app, `${place.limiter}.${(all[0]?.generation ?? 0) + 1}`);
    const header = current?.header ?? {
      ...wanted,
      version: LAYOUT_VERSION,
      seed: Array.from(earlier?.seed ?? newSeed()),
      boot,
      clockOffset: Date.now() - monotonicMs(),
    };
    if (!current) mkdirSync(folder, { mode: 0o700 });
    const { memory, counters } = map(libc, folder, { ...header, settings }, !current);
    const table = new Table(memory, injected ?? hostClock(header));
    if (!current) {
      if (earlier) table.copyFrom(earlier);
      writeHeader(folder, header);
    }
    for (const path of [app, folder]) holdUntilDone(libc, place.root, path, table);
    const isLost = () => headerOf(folder)?.clockOffset !== header.clockOffset;
    return { table, memory, counters, isLost };
  });
}

/** Limits and policies' names are not in the table, so processes may differ in those. */
function shapeOf({ settings, injectedClock }: Pick<Header, 'settings' | 'injectedClock'>): string {
  const windows = settings.policies.map(({ windowMs }) => windowMs);
  return digest(windows, settings.maxKeys, injectedClock);
}

function enterApp({ root, app, alias }: Place): string {
  const folder = join(root, app);
  if (alias === undefined || !lstatSync(join(root, alias), { throwIfNoEntry: false })) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (alias !== undefined) symlinkSync(app, join(root, alias));
  }
  return join(root, alias ?? app);
}

function map(libc: Libc, folder: string, header: Header, isNew = false) {
  if (header.version !== LAYOUT_VERSION) throw new Error(`a later release has written ${folder}`);
  const make: Allocator = (name, ...sizes) =>
    new MappedFile(libc, join(folder, name), isNew, ...sizes);
  return {
    memory: layOut(make, { ...header, seed: Int32Array.from(header.seed) }),
    counters: allocateCounters(header.settings.policies, make),
  };
}

function monotonicMs(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

/** `performance.now()` is the host's monotonic clock, less the time at which this process began. */
function hostClock({ clockOffset }: Header): SteadyClock {
  // A pause between two readings makes their difference too small, so the largest is the truest.
  const began = Math.max(...Array.from({ length: 9 }, () => monotonicMs() - performance.now()));
  return Object.assign(steadyClock(undefined), { origin: clockOffset + began });
}

function holdUntilDone(libc: Libc, root: string, path: string, table: Table): void {
  const lock = libc.lock(path, 'shared');
  locks.add(lock);
  unlocker.register(table, lock);
  if (roots.size === 0) process.once('exit', () => cleanUp(libc));
  roots.add(root);
}

function cleanUp(libc: Libc): void {
  locks.forEach(unlock);
  for (const root of roots) {
    try {
      if (!existsSync(root)) continue;
      withRoot(libc, root, () => {
        sweep(libc, root);
        removeIfEmpty(root);
      });
    } catch {
      // The next process to open a limiter sweeps again.
    }
  }
}
