import { PatternIndex } from '@tallyring/core/internal/http';
import type { Mount } from './mount.ts';

/** Finds the few things, among all that are mounted in an app, that may take a path. */
export class MountIndex<Item> {
  readonly #declared = new PatternIndex<Item>();
  /** A mount whose pattern the router does not keep has to be tried. */
  readonly #undeclared = new Map<Mount, PatternIndex<Item>>();
  readonly #positions = new Map<Item, number>();

  /** `pattern` is the item's own, under its mount. */
  add(mount: Mount, pattern: string, item: Item): void {
    if (this.#positions.has(item)) return;
    this.#positions.set(item, this.#positions.size);
    if (mount.declared !== undefined) this.#declared.add(mount.declared + pattern, item);
    else {
      const index = this.#undeclared.get(mount) ?? new PatternIndex();
      this.#undeclared.set(mount, index);
      index.add(pattern, item);
    }
  }

  /** In the order added. */
  candidates(path: string): Item[] {
    const items = this.#declared.candidates(path);
    if (this.#undeclared.size === 0) return items;
    for (const [mount, index] of this.#undeclared) {
      const start = mount.take(path);
      if (start >= 0) items.push(...index.candidates(path.slice(start)));
    }
    const positionOf = (item: Item) => this.#positions.get(item) as number;
    return items.sort((a, b) => positionOf(a) - positionOf(b));
  }
}
