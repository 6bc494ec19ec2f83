interface Sort {
  column: number;
  descends: boolean;
}

/** Where a table keeps its order. */
export interface Sorting {
  get(): Sort | undefined;
  set(sort: Sort): void;
}

export function ownSorting(): Sorting {
  let own: Sort | undefined;
  return {
    get: () => own,
    set(sort) {
      own = sort;
    },
  };
}

export const byName = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

/** A missing figure counts as the lowest. */
export function compareBy<Item>(
  { name, figure }: { name?(item: Item): string; figure?(item: Item): number | null | undefined },
  descends: boolean,
): (a: Item, b: Item) => number {
  const sign = descends ? -1 : 1;
  if (name) return (a, b) => sign * byName(name(a), name(b));
  return (a, b) => sign * ((figure?.(a) ?? -Infinity) - (figure?.(b) ?? -Infinity) || 0);
}
