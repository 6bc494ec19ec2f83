// Files in a cluster's folder, by which its processes know who holds the port and whether the app wants it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export class PortMark {
  readonly #file: string | undefined;

  /** Outside a cluster there is no folder, and no mark is ever set. */
  constructor(folder: string | undefined, name: 'held' | 'wanted', port: number) {
    this.#file = folder && join(folder, `${name}-${port}`);
  }

  set(pid = process.pid): void {
    try {
      if (this.#file) writeFileSync(this.#file, String(pid));
    } catch {
      // The siblings will say that the port is taken.
    }
  }

  clear(): void {
    this.set(0);
  }

  /** Whether another process has set it, and still runs. */
  isSet(): boolean {
    try {
      const pid = Number(this.#file && readFileSync(this.#file, 'utf8'));
      return pid > 0 && pid !== process.pid && process.kill(pid, 0);
    } catch {
      return false;
    }
  }
}
