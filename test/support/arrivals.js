/** The obvious way to count: a plain list of what arrived when. */
export class ArrivalList {
  times = [];
  #totals = [];

  add(time, n = 1) {
    this.#totals.push(this.total + n);
    this.times.push(time);
  }

  get total() {
    return this.#totals.at(-1) ?? 0;
  }

  #through(time) {
    let [low, high] = [0, this.times.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.times[middle] <= time) low = middle + 1;
      else high = middle;
    }
    return this.#totals[low - 1] ?? 0;
  }

  /** Arrivals in `(now - window, now]`. */
  count(now, window) {
    return this.#through(now) - this.#through(now - window);
  }

  peak(now, window) {
    let peak = { count: 0, at: null };
    for (let at = now - window + 1; at <= now; at++) {
      const count = this.count(at, 1000);
      if (count > peak.count) peak = { count, at };
    }
    return peak;
  }
}
