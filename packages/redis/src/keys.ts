import { checkInteger, checkOptions, mustBe, reporter } from '@tallyring/core/internal';

/** The beginning of each key of one name. The braces keep those keys in one slot of a cluster. */
export function keyPrefix(name: unknown): string {
  if (typeof name !== 'string' || name.trim() === '' || !name.isWellFormed()) {
    throw new TypeError(mustBe('name', 'a string that is not blank', name));
  }
  // Trimmed, or a stray space in one host's settings would split the fleet in two.
  return `tallyring:v1:{${encodeURIComponent(name.trim())}}`;
}

export interface RedisAggregateOptions {
  /** Those with one name share their values. Default `'default'`. */
  name?: string | undefined;
  /** How many entries Redis keeps under that name. Default 1,000,000. */
  maxKeys?: number | string | undefined;
  /** Told of rollbacks and lost writes. Default: a process warning, at most one a minute for each kind. */
  onError?: ((error: Error) => void) | undefined;
}

export function readAggregateOptions(options: RedisAggregateOptions) {
  checkOptions('options', options, ['name', 'maxKeys', 'onError']);
  const { name = 'default', maxKeys = 1e6 } = options;
  return {
    prefix: keyPrefix(name),
    maxKeys: String(checkInteger('maxKeys', maxKeys, 1, 1e9)),
    report: reporter(options.onError),
  };
}
