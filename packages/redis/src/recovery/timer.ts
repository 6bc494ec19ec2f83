/** A timer that can be brought forward, and does not keep the process alive. */
export class BackgroundTimer {
  readonly #work: () => unknown;
  #timer: NodeJS.Timeout | undefined;
  #delay = Infinity;

  constructor(work: () => unknown) {
    this.#work = work;
  }

  /** Makes the work run within `ms`. `Infinity` asks for nothing. */
  within(ms: number): void {
    if (ms >= this.#delay) return;
    clearTimeout(this.#timer);
    this.#delay = ms;
    this.#timer = setTimeout(() => {
      this.#delay = Infinity;
      this.#work();
    }, ms).unref();
  }
}
