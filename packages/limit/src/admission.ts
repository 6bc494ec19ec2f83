// An admitted call's decision carries, unseen, what `settle` needs in order to correct it.
import { mustBe } from '@tallyring/core/internal';
import { readCost } from './call.ts';
import type { Decision } from './types.ts';

/** How an admitted call's cost has to change, and where that cost was counted. */
export interface Correction<Source> {
  /** The true cost less the counted one. */
  readonly change: number;
  readonly time: number;
  readonly source: Source;
}

/** Any time in the slices that counted a cost. An object, so that many admissions can share one. */
interface When {
  readonly time: number;
}

/** Its constructor gives back the object, so a subclass adds its private fields to a plain one. */
class Plain {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: see above
    return object;
  }
}

class Admission extends Plain {
  /** Nothing once it is settled. */
  #cost: number | undefined;
  readonly #when: When;
  readonly #source: unknown;

  constructor(decision: Decision, cost: number | undefined, when: When, source: unknown) {
    super(decision);
    this.#cost = cost;
    this.#when = when;
    this.#source = source;
  }

  static correct(decision: unknown, cost: unknown): Correction<unknown> | undefined {
    if (cost === undefined || (decision as Decision | undefined)?.allowed === false) return;
    if (typeof decision !== 'object' || decision === null || !(#cost in decision)) {
      throw new TypeError(mustBe('decision', 'what take() gave, and not a copy', decision));
    }
    const [counted, actual] = [decision.#cost, readCost(cost)];
    decision.#cost = undefined;
    if (counted === undefined || counted === actual) return;
    return { change: actual - counted, time: decision.#when.time, source: decision.#source };
  }
}

/** Marks a decision whose cost was counted then. `source` tells its store where. */
export function counted(decision: Decision, cost: number, when: When, source: unknown): Decision {
  new Admission(decision, cost, when, source);
  return decision;
}

/** Marks a decision that was counted nowhere, so that settling it does nothing. */
export function uncounted(decision: Decision): Decision {
  new Admission(decision, undefined, { time: 0 }, undefined);
  return decision;
}

/** Gives nothing for a refusal, an unchanged cost or a second call. Throws for a bad argument. */
export const readCorrection = Admission.correct as <Source>(
  decision: unknown,
  cost: unknown,
) => Correction<Source> | undefined;
