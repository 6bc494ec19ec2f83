/** Most serious first. */
export const KINDS = [
  'overloaded',
  'hung',
  'failing',
  'rejected',
  'slow',
  'silent',
  'surge',
] as const;

export type ChangeKind = (typeof KINDS)[number];

/** Whose requests a change is in. */
export interface Subject {
  /** Both are `null` if it is in no one route. For `'overloaded'` they name the cause. */
  method: string | null;
  route: string | null;
  /** There if it lies in one value of a label, such as `{ tenant: 'acme' }`. */
  labels?: Record<string, string>;
}

/** A stretch of time in which some requests were unlike their own earlier traffic. */
export interface Change extends Subject {
  kind: ChangeKind;
  /** Epoch milliseconds: to the second in the last minute, before that to the minute or hour. */
  start: number;
  /** `null` while the change lasts. */
  end: number | null;
  /**
   * Before the change, or `null` if nothing is known of that. Slow and hung: p99 in ms. Failing and
   * rejected: the share of 5xx or 4xx, from 0 to 1. Overloaded: the event loop's delay in ms. Else
   * requests a second.
   */
  baseline: number | null;
  /** The same figure at its worst during the change. Hung: the longest wait. */
  worst: number;
  /** The first 20 of the changes that belong to this one, such as an overload's victims. */
  related?: Change[];
  /** How many those are in all. */
  relatedCount?: number;
}

/** A change in one track, with what is needed to relate it to others. */
export interface Finding extends Pick<Change, 'kind' | 'start' | 'end' | 'baseline' | 'worst'> {
  /** When it was last seen. */
  until: number;
  /** How many requests were slow, failed, came or did not come. */
  size: number;
  /** Of those, how many the client gave up on (slow), or the server shed (failing). */
  givenUp: number;
}

/** A change on its way to the list. */
export interface Row extends Finding {
  subject: Subject;
  related: Row[];
}

/** The length of a list of changes. */
export const MOST_CHANGES = 50;

export const NO_ROUTE = { method: null, route: null } as const;

export const keyOf = ({ method, route, labels }: Subject): string =>
  `${labels ? JSON.stringify(Object.entries(labels).sort()) : ''} ${method} ${route}`;

/** Whether all of `inner`'s requests are `outer`'s too. */
export function holds(outer: Subject, inner: Subject): boolean {
  const isOfRoute = outer.route === inner.route && outer.method === inner.method;
  if (outer.route !== null && !isOfRoute) return false;
  for (const name in outer.labels) if (outer.labels[name] !== inner.labels?.[name]) return false;
  return true;
}

export const overlap = (a: Finding, b: Finding, slack = 0): boolean =>
  a.start <= (b.end ?? Infinity) + slack && b.start <= (a.end ?? Infinity) + slack;

/** The items that share a key, in the order of their first. */
export function groupBy<Item>(items: Iterable<Item>, key: (item: Item) => string) {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const name = key(item);
    if (!groups.get(name)?.push(item)) groups.set(name, [item]);
  }
  return groups;
}
