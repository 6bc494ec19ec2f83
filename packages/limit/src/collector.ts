// What a limiter tells the exporters and the dashboard.
import type {
  COLLECTOR,
  Collector,
  CollectorFamily,
  Counter,
} from '@tallyring/core/internal/export';

export interface LimiterReading {
  /** When the counts below were 0, in epoch milliseconds. */
  startTime: number;
  policies: { name: string; limit: number; windowMs: number }[];
  /** Lifetime counts. Each decision is in one row, under the policy that its result describes. */
  decisions: { policy: string; outcome: 'allowed' | 'refused'; count: number }[];
  /** Keys in use; `null` where that is not known, as while Redis is away. */
  keys: number | null;
  maxKeys: number;
  /** Decisions that `whenFull` made. */
  overflowed: number;
  /** Calls with a bad key, cost or limit. */
  dropped: number;
  /** Only once a wrong proxy setting has been seen: what to set. */
  warning?: string;
  /** Only for a limiter on Redis: whether `fallback` decides now, and how often it has. */
  fallback?: { active: boolean; decisions: number };
}

interface LimiterCollector extends Collector<LimiterReading> {
  /** Does no I/O. */
  read(): LimiterReading;
  noteProxyFault(warning: string): void;
}

export interface ReadableLimiter {
  readonly [COLLECTOR]: LimiterCollector;
}

const FAMILIES: readonly CollectorFamily<LimiterReading>[] = [
  {
    name: 'tallyring_limiter_decisions_total',
    otel: ['tallyring.limiter.decisions', '{decision}'],
    type: 'counter',
    help: 'Decisions, under the policy that refused or had the least left.',
    labelNames: ['policy', 'outcome'],
    points: ({ decisions }) =>
      decisions.map(({ policy, outcome, count }) => ({
        labels: { policy, outcome },
        value: count,
      })),
  },
  {
    name: 'tallyring_limiter_keys',
    otel: ['tallyring.limiter.keys.count', '{key}'],
    type: 'gauge',
    help: 'Keys in use.',
    // On Redis every process reads the same number. In memory, the fullest one matters.
    combine: 'max',
    points: ({ keys }) => keys,
  },
  {
    name: 'tallyring_limiter_keys_limit',
    otel: ['tallyring.limiter.keys.limit', '{key}'],
    type: 'gauge',
    help: 'The number of keys past which whenFull decides.',
    combine: 'max',
    points: ({ maxKeys }) => maxKeys,
  },
  {
    name: 'tallyring_limiter_overflowed_total',
    otel: ['tallyring.limiter.overflowed', '{decision}'],
    type: 'counter',
    help: 'Decisions that whenFull made.',
    points: ({ overflowed }) => overflowed,
  },
  {
    name: 'tallyring_limiter_dropped_total',
    otel: ['tallyring.limiter.dropped', '{call}'],
    type: 'counter',
    help: 'Calls with a bad key, cost or limit.',
    points: ({ dropped }) => dropped,
  },
  {
    name: 'tallyring_limiter_fallback_active',
    otel: ['tallyring.limiter.fallback.active', ''],
    type: 'gauge',
    help: 'Whether the fallback decides, because Redis does not answer.',
    combine: 'max',
    points: ({ fallback }) => fallback && Number(fallback.active),
  },
  {
    name: 'tallyring_limiter_fallback_decisions_total',
    otel: ['tallyring.limiter.fallback.decisions', '{decision}'],
    type: 'counter',
    help: 'Decisions that the fallback made.',
    points: ({ fallback }) => fallback?.decisions,
  },
];

const counter = (name: string, value: number): Counter => ({ counter: name, value });

function summaryOf(reading: LimiterReading): object {
  const { decisions, overflowed, dropped, fallback } = reading;
  return {
    ...reading,
    decisions: decisions.map((row) => ({
      ...row,
      count: counter(`${row.outcome} ${row.policy}`, row.count),
    })),
    overflowed: counter('overflowed', overflowed),
    dropped: counter('dropped', dropped),
    ...(fallback && {
      fallback: { ...fallback, decisions: counter('fallback', fallback.decisions) },
    }),
  };
}

export function limiterCollector(
  { id, startTime }: Pick<Collector, 'id' | 'startTime'>,
  read: () => Omit<LimiterReading, 'startTime'>,
  noteProxyFault: (warning: string) => void,
): LimiterCollector {
  return {
    kind: 'limiter',
    id,
    startTime,
    families: FAMILIES,
    read: () => ({ startTime, ...read() }),
    summary: () => summaryOf({ startTime, ...read() }),
    noteProxyFault,
  };
}
