import { randomUUID } from 'node:crypto';
import { isSharedArrayBuffer } from 'node:util/types';
import { epochNow, type SteadyClock } from '../clock.ts';
import { mustBe } from '../options/check.ts';
import type { Settings } from '../options/settings.ts';
import type { TallyHandle } from '../types.ts';
import { LAYOUT_VERSION, layOut, SPARE_BYTES } from './layout.ts';

/** What a handle really is. */
export interface Memory extends TallyHandle {
  readonly version: number;
  /** The same in every thread, where each has its own objects for the buffers. */
  readonly id: string;
  readonly settings: Settings;
  /** When the tally was created, in epoch milliseconds. */
  readonly startTime: number;
  /** The same by the wall clock. */
  readonly wallStartTime: number;
  readonly control: SharedArrayBuffer;
  readonly shards: readonly SharedArrayBuffer[];
  /** For other packages, such as the fleet's publisher lock. */
  readonly spare: SharedArrayBuffer;
  /** From `share(worker)`: that worker's thread id and its parent's. */
  readonly named?: { readonly child: number; readonly parent: number };
}

function reserveShards({ maxThreads, maxSeries }: Settings, bytes: number): SharedArrayBuffer[] {
  const shards: SharedArrayBuffer[] = [];
  try {
    while (shards.length < maxThreads)
      shards.push(new SharedArrayBuffer(0, { maxByteLength: bytes }));
    return shards;
  } catch (cause) {
    throw new RangeError(
      `A tally reserves ${Math.ceil(bytes / 1e6)} MB of address space for each of maxThreads ` +
        `(${maxThreads}), and this process has room for ${shards.length}, as under ulimit -v. Lower ` +
        `maxThreads to the number of threads that count, or lower maxSeries (${maxSeries})`,
      { cause },
    );
  }
}

export function allocate(settings: Settings, clock: SteadyClock): Memory {
  const startTime = epochNow(clock);
  const { controlBytes, shardBytes } = layOut(settings);
  return {
    format: 'tallyring',
    version: LAYOUT_VERSION,
    id: randomUUID(),
    settings,
    startTime,
    wallStartTime: startTime + clock.wallOffset(),
    control: new SharedArrayBuffer(controlBytes),
    shards: reserveShards(settings, shardBytes),
    spare: new SharedArrayBuffer(SPARE_BYTES),
  };
}

export function openHandle(handle: unknown): Memory {
  const memory = handle as Partial<Memory> | null | undefined;
  if (memory?.format !== 'tallyring') {
    throw new TypeError(mustBe('handle', 'the result of tally.share()', handle));
  }
  if (memory.version !== LAYOUT_VERSION) {
    const allowed = `${LAYOUT_VERSION} (load the same tallyring release in every thread)`;
    throw new TypeError(mustBe("the handle's version", allowed, memory.version));
  }
  const { settings, control, shards } = memory;
  const shared = Array.isArray(shards) && [control, ...shards].every(isSharedArrayBuffer);
  if (!shared || shards.length !== settings?.maxThreads) {
    const allowed = 'passed by workerData or postMessage, which keep its shared memory';
    throw new TypeError(mustBe('handle', `${allowed}; JSON and other processes do not`, handle));
  }
  return memory as Memory;
}

export function growTo(buffer: SharedArrayBuffer, bytes: number): void {
  try {
    if (buffer.byteLength < bytes) buffer.grow(bytes);
  } catch (error) {
    // Another thread may have grown it further since the check.
    if (buffer.byteLength < bytes) throw error;
  }
}
