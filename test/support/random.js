/** A seeded generator, so that every property test replays exactly. */
export function seeded(seed) {
  let state = seed >>> 0;
  /** Uniform in [0, 1): a Weyl sequence through an integer hash. */
  function next() {
    state = (state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  }
  const int = (min, max) => min + Math.floor(next() * (max - min + 1));
  return {
    next,
    int,
    pick: (items) => items[int(0, items.length - 1)],
    /** Every order of magnitude from `min` to `max` is equally likely. */
    logUniform: (min, max) => min * (max / min) ** next(),
  };
}
