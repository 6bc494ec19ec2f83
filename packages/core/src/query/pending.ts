import { routeKey } from '../labels.ts';
import type { PendingRow } from '../results.ts';
import type { Reader } from './reader.ts';
import { byText } from './stats.ts';

/** One row for each method and route, oldest first. */
export function pendingOf(reader: Reader, time: number): PendingRow[] {
  const rows = new Map<string, PendingRow>();
  for (const { method, route, count, oldestMs } of reader.pending(time)) {
    const row = rows.get(routeKey(method, route)) ?? { method, route, count: 0, oldestMs };
    row.count += count;
    row.oldestMs = Math.max(row.oldestMs, oldestMs);
    rows.set(routeKey(method, route), row);
  }
  return [...rows.values()].sort(
    (a, b) => b.oldestMs - a.oldestMs || byText(a.route, b.route) || byText(a.method, b.method),
  );
}
