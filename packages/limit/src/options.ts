import {
  checkChoice,
  checkInteger,
  checkOptions,
  HOUR,
  mustBe,
  parseDuration,
} from '@tallyring/core/internal';
import type { LimitOptions } from './types.ts';

interface Policy {
  readonly name: string;
  readonly limit: number;
  readonly windowMs: number;
}

export type Policies = readonly [Policy, ...Policy[]];

/** The checked options, which every thread of a limiter shares. */
export interface Settings {
  readonly policies: Policies;
  readonly maxKeys: number;
  readonly whenFull: 'share' | 'allow' | 'refuse';
}

export const LIMIT_OPTIONS = [
  'limit',
  'window',
  'policies',
  'maxKeys',
  'whenFull',
  'clock',
  'name',
];
export const MAX_LIMIT = 1e9;
const MAX_POLICIES = 8;
/** Divided by the number of policies, it keeps the largest buffer within Node 20's 4 GiB. */
const MAX_HISTORIES = 24_000_000;
/** An entry names its block in 24 bits. */
const MAX_KEYS = 16_000_000;
/** What a string in the `RateLimit` header can hold. */
const POLICY_NAME = /^[ -~]{1,64}$/;

export function readSettings(options: LimitOptions): Settings {
  const policies = readPolicies(options);
  const { maxKeys = 1_000_000, whenFull = 'share' } = options;
  const mostKeys = Math.min(MAX_KEYS, Math.floor(MAX_HISTORIES / policies.length));
  return {
    policies,
    maxKeys: checkInteger('maxKeys', maxKeys, 1, mostKeys),
    whenFull: checkChoice('whenFull', whenFull, ['share', 'allow', 'refuse']),
  };
}

function readPolicies({ policies, limit, window }: LimitOptions): Policies {
  if (policies === undefined) return [readPolicy('default', '', limit, window)];
  if (limit !== undefined || window !== undefined) {
    const name = limit === undefined ? 'window' : 'limit';
    throw new TypeError(mustBe(name, 'left out when policies is given', limit ?? window));
  }
  const named = Array.isArray(policies) ? [] : Object.entries(policies ?? {});
  if (typeof policies !== 'object' || named.length < 1 || named.length > MAX_POLICIES) {
    const allowed = `an object of 1 to ${MAX_POLICIES} policies by name`;
    throw new TypeError(mustBe('policies', allowed, policies));
  }
  return named.map(([name, policy]) => {
    if (!POLICY_NAME.test(name)) {
      const allowed = '1 to 64 printable ASCII characters';
      throw new TypeError(mustBe('each name in policies', allowed, name));
    }
    checkOptions(`policies.${name}`, policy, ['limit', 'window']);
    return readPolicy(name, `policies.${name}.`, policy.limit, policy.window);
  }) as [Policy, ...Policy[]];
}

function readPolicy(name: string, path: string, limit: unknown, window: unknown): Policy {
  return {
    name,
    limit: checkInteger(`${path}limit`, limit, 1, MAX_LIMIT),
    windowMs: parseDuration(`${path}window`, window, 100, 31 * 24 * HOUR),
  };
}
