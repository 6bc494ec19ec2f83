import { mustBe } from '@tallyring/core/internal';
import { checkKey, detach, type Key, MAX_KEY_LENGTH } from '../sample.ts';

/** Which keys are paused: all or none, with exceptions. Kept apart so that eviction ends no pause. */
export class Pauses {
  #all = false;
  readonly #exceptions = new Set<string>();
  readonly #maxKeys: number;

  constructor(maxKeys: number) {
    this.#maxKeys = maxKeys;
  }

  has(key: string): boolean {
    return this.#all !== this.#exceptions.has(key);
  }

  /** With no key, sets every key, those yet to come too. */
  set(key: Key | undefined, paused: boolean): void {
    if (key === undefined) {
      this.#all = paused;
      this.#exceptions.clear();
      return;
    }
    const name = checkKey(key);
    if (this.has(name) === paused || name.length > MAX_KEY_LENGTH) return;
    if (this.#exceptions.delete(name)) return;
    if (this.#exceptions.size >= this.#maxKeys) {
      const allowed = `one of at most ${this.#maxKeys} (maxKeys) that are paused or resumed singly`;
      throw new RangeError(mustBe('key', allowed, key));
    }
    this.#exceptions.add(detach(name));
  }
}
