import type { Completion, Tally } from '../types.ts';

/** The status of a response that was cut short, as nginx logs it. */
export const CUT_SHORT = 499;

/** One mounting of a tally: a middleware, a plugin or `instrument`. None of these throws. */
export interface Labeller<Subject = unknown> {
  /** What the `route` option says. */
  chosenRoute(subject: Subject): string | undefined;
  /** What the framework says. */
  matchedRoute(subject: Subject): string | undefined;
  key(subject: Subject): Completion['key'];
}

interface Mounting {
  readonly labeller: Labeller;
  readonly subject: unknown;
  readonly earlier: Mounting | undefined;
}

/** One request in one tally: begun once and ended once, however many mountings it passes. */
export class Exchange {
  readonly tallyId: string;
  /** The same request in another tally. */
  readonly sibling: Exchange | undefined;
  readonly #tally: Tally;
  readonly #method: string | undefined;
  readonly #started: number;
  /** The latest mounting. None once the request has ended. */
  #mounting: Mounting | undefined;

  constructor(
    tally: Tally,
    tallyId: string,
    method: string | undefined,
    labeller: Labeller,
    subject: unknown,
    sibling: Exchange | undefined,
  ) {
    this.tallyId = tallyId;
    this.sibling = sibling;
    this.#tally = tally;
    this.#method = method;
    this.#started = tally.begin();
    this.#mounting = { labeller, subject, earlier: undefined };
  }

  /** A further mounting counts nothing, but may know the route or the client. */
  join(labeller: Labeller, subject: unknown): void {
    const earlier = this.#mounting;
    if (earlier !== undefined) this.#mounting = { labeller, subject, earlier };
  }

  end(status: number, bytes: number): void {
    const latest = this.#mounting;
    if (latest === undefined) return;
    this.#mounting = undefined;

    let route: string | undefined;
    let key: Completion['key'];
    for (let at: Mounting | undefined = latest; at !== undefined; at = at.earlier) {
      route ??= at.labeller.chosenRoute(at.subject);
      key ??= at.labeller.key(at.subject);
    }
    for (let at: Mounting | undefined = latest; at !== undefined; at = at.earlier) {
      route ??= at.labeller.matchedRoute(at.subject);
    }
    this.#tally.end(this.#started, { method: this.#method, route, status, bytes, key });
  }
}
