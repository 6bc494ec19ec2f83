// How a family is named and typed in Prometheus's formats.
import type { Family } from '@tallyring/core/internal/export';

export const EXEMPLAR_LABEL = 'trace_id';

export function typeOf({ type }: Family): 'counter' | 'gauge' | 'histogram' {
  return type === 'updown' ? 'gauge' : type;
}

/** OpenMetrics names a counter's family without the ending that its samples have. */
export function openMetricsName(name: string, type: string): string {
  return type === 'counter' ? name.replace(/_total$/, '') : name;
}
