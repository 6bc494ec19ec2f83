import { inspect, types } from 'node:util';

type Listener<Reading> = (key: string, reading: Reading) => unknown;

/** Tells listeners every key's reading, from one timer that runs only while there are listeners. */
export class Reports<Reading> {
  /** Listener calls that threw or rejected. */
  errors = 0;
  /** Wrapped, so that one function can listen twice and be stopped once. */
  readonly #subscriptions = new Set<{ listener: Listener<Reading> }>();
  readonly #readAll: () => [string, Reading][];
  readonly #delay: () => number;
  #timer: NodeJS.Timeout | undefined;

  constructor(readAll: () => [string, Reading][], delay: () => number) {
    this.#readAll = readAll;
    this.#delay = delay;
  }

  subscribe(listener: Listener<Reading>): () => void {
    const subscription = { listener };
    if (this.#subscriptions.size === 0) this.#schedule();
    this.#subscriptions.add(subscription);
    return () => {
      this.#subscriptions.delete(subscription);
      if (this.#subscriptions.size === 0) clearTimeout(this.#timer);
    };
  }

  #schedule(): void {
    this.#timer = setTimeout(() => this.#report(), this.#delay()).unref();
  }

  #report(): void {
    // First, so that a listener that stops itself cancels the next report.
    this.#schedule();
    const readings = this.#readAll();
    for (const subscription of [...this.#subscriptions]) {
      for (const [key, reading] of readings) {
        if (!this.#subscriptions.has(subscription)) break;
        try {
          const result = subscription.listener(key, reading);
          if (types.isPromise(result)) result.catch((error) => this.#fail(error));
        } catch (error) {
          this.#fail(error);
        }
      }
    }
  }

  /** Thrown from a timer, the error would end the server. */
  #fail(error: unknown): void {
    if (this.errors++ > 0) return;
    process.emitWarning('An onSecond listener failed; meter.health() counts further failures', {
      type: 'TallyringWarning',
      detail: inspect(error),
    });
  }
}
