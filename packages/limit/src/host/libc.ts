// The two system calls that Node lacks, through koffi. It is optional, and loaded only for this.
import { closeSync, openSync } from 'node:fs';
import { constants } from 'node:os';
import { getSystemErrorName } from 'node:util';
import { callerOf } from '../call-site.ts';

interface Koffi {
  load(library: null): { func(declaration: string): (...args: unknown[]) => never };
  view(address: bigint, bytes: number): ArrayBuffer;
  errno(): number;
}

// These are the same on Linux, macOS and the BSDs.
const READ_AND_WRITE = 3;
const MAP_SHARED = 1;
const MAP_FAILED = 2n ** 64n - 1n;
const LOCKS = { shared: 1, exclusive: 2, exclusiveIfFree: 6 };

/** Not an import, which a bundler would follow into koffi's native code. */
const requireFrom = (file: string) => process.getBuiltinModule('node:module').createRequire(file);

/** koffi's file, as this module finds it. A thread that runs from a string could not. */
export function findKoffi(): string {
  if (process.platform === 'win32') throw new Error('Windows has no mmap');
  try {
    return requireFrom(callerOf(callerOf).file).resolve('koffi');
  } catch (cause) {
    throw new Error('the optional dependency koffi is not installed', { cause });
  }
}

export class Libc {
  readonly #koffi: Koffi;
  readonly #mmap: (...args: unknown[]) => bigint;
  readonly #munmap: (address: bigint, bytes: number) => number;
  readonly #flock: (fd: number, kind: number) => number;
  readonly #unmapper = new FinalizationRegistry<[bigint, number]>((mapping) => {
    this.#munmap(...mapping);
  });

  constructor(koffiFile: string) {
    this.#koffi = requireFrom(koffiFile)(koffiFile);
    const library = this.#koffi.load(null);
    this.#mmap = library.func('void *mmap(void *, size_t, int, int, int, long)');
    this.#munmap = library.func('int munmap(void *, size_t)');
    this.#flock = library.func('int flock(int, int)');
  }

  /** The file's bytes, shared with all who map it. To touch one past the file's end is fatal. */
  map(fd: number, bytes: number): ArrayBuffer {
    const address = this.#mmap(null, bytes, READ_AND_WRITE, MAP_SHARED, fd, 0);
    if (address === MAP_FAILED) throw this.#failure('mmap');
    const buffer = this.#koffi.view(address, bytes);
    this.#unmapper.register(buffer, [address, bytes]);
    return buffer;
  }

  /** Gives a descriptor that holds the lock until it is closed, as it is when its process dies. */
  lock(path: string, kind: 'shared' | 'exclusive'): number {
    return this.#lock(path, kind) as number;
  }

  isLocked(path: string): boolean {
    const fd = this.#lock(path, 'exclusiveIfFree');
    if (fd !== undefined) closeSync(fd);
    return fd === undefined;
  }

  #lock(path: string, kind: keyof typeof LOCKS): number | undefined {
    const fd = openSync(path, 'r');
    while (this.#flock(fd, LOCKS[kind]) !== 0) {
      const errno = this.#koffi.errno();
      if (errno === constants.errno.EINTR) continue;
      const error = this.#failure('flock');
      closeSync(fd);
      if (errno === constants.errno.EWOULDBLOCK) return undefined;
      throw error;
    }
    return fd;
  }

  #failure(call: string): Error {
    const code = getSystemErrorName(-this.#koffi.errno());
    return Object.assign(new Error(`${call} failed with ${code}`), { code });
  }
}

let loaded: Libc | undefined;

export function loadLibc(koffiFile: string): Libc {
  loaded ??= new Libc(koffiFile);
  return loaded;
}
