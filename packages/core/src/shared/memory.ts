import { randomUUID } from 'node:crypto';
import { isSharedArrayBuffer } from 'node:util/types';
import { refusal } from '../check.ts';
import type { Settings } from '../options.ts';
import type { TallyHandle } from '../types.ts';
import { LAYOUT_VERSION, layOut } from './layout.ts';

/** What a handle really is. */
export interface Memory extends TallyHandle {
  readonly version: number;
  /** The same in every thread, where each has its own objects for the buffers. */
  readonly id: string;
  readonly settings: Settings;
  readonly control: SharedArrayBuffer;
  readonly lanes: readonly SharedArrayBuffer[];
  readonly posts: SharedArrayBuffer;
  /** From `share(worker)`: that worker's thread id and its parent's. */
  readonly named?: { readonly child: number; readonly parent: number };
}

export function allocate(settings: Settings): Memory {
  const { controlBytes, laneBytes, postsBytes } = layOut(settings);
  return {
    format: 'tallyring',
    version: LAYOUT_VERSION,
    id: randomUUID(),
    settings,
    control: new SharedArrayBuffer(controlBytes),
    lanes: Array.from(
      { length: settings.maxThreads },
      () => new SharedArrayBuffer(0, { maxByteLength: laneBytes }),
    ),
    posts: new SharedArrayBuffer(0, { maxByteLength: postsBytes }),
  };
}

export function openHandle(handle: unknown): Memory {
  const memory = handle as Partial<Memory> | null | undefined;
  if (memory?.format !== 'tallyring') {
    throw new TypeError(refusal('handle', 'the result of tally.share()', handle));
  }
  if (memory.version !== LAYOUT_VERSION) {
    const allowed = `${LAYOUT_VERSION} (load the same tallyring release in every thread)`;
    throw new TypeError(refusal("the handle's version", allowed, memory.version));
  }
  const { settings, control, lanes } = memory;
  const shared = Array.isArray(lanes) && [control, ...lanes].every(isSharedArrayBuffer);
  if (!shared || lanes.length !== settings?.maxThreads) {
    const allowed = 'passed by workerData or postMessage, which keep its shared memory';
    throw new TypeError(refusal('handle', `${allowed}; JSON and other processes do not`, handle));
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
