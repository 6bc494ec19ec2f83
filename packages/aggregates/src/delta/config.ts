import { checkChoice, checkName, checkOptions, mustBe } from '@tallyring/core/internal';
import schema from './config.schema.json' with { type: 'json' };

/** The fields of ThingsBoard's "calculate delta" node. */
export interface DeltaConfig {
  /** The field of the data that holds the cumulative reading. */
  inputValueKey: string;
  /** The field that receives the delta. */
  outputValueKey: string;
  /** Keep previous readings in memory. Default true; when false, a store is required. */
  useCache?: boolean;
  /** Also add the milliseconds since the previous reading, as `periodValueKey`. */
  addPeriodBetweenMsgs?: boolean;
  periodValueKey?: string | null;
  /** Decimal places of the delta, half away from zero. Negative for tens, hundreds and so on. */
  round?: number | string | null;
  /** Report a reading below the previous one as a failure. It still becomes the baseline. */
  tellFailureIfDeltaIsNegative?: boolean;
  /** Leave the data unchanged when the delta is zero. */
  excludeZeroDeltas?: boolean;
}

type Flag =
  'useCache' | 'addPeriodBetweenMsgs' | 'tellFailureIfDeltaIsNegative' | 'excludeZeroDeltas';

/** The config with its defaults. `periodValueKey` is `null` exactly when no period is added. */
export type CheckedConfig = Required<Omit<DeltaConfig, 'addPeriodBetweenMsgs'>> & {
  round: number | null;
};

const DIGITS = new RegExp(schema.properties.round.pattern);

export function checkConfig(config: DeltaConfig): CheckedConfig {
  checkOptions('config', config, Object.keys(schema.properties));
  const flag = (name: Flag) =>
    config[name] === undefined
      ? schema.properties[name].default
      : checkChoice(name, config[name], [true, false]);

  const inputValueKey = checkName('inputValueKey', config.inputValueKey);
  const outputValueKey = checkName('outputValueKey', config.outputValueKey);
  const { periodValueKey = null, round = null } = config;
  const addsPeriod = flag('addPeriodBetweenMsgs');
  if (addsPeriod && checkName('periodValueKey', periodValueKey) === outputValueKey) {
    throw new RangeError(mustBe('periodValueKey', 'other than outputValueKey', periodValueKey));
  }
  if (periodValueKey !== null && typeof periodValueKey !== 'string') {
    throw new TypeError(mustBe('periodValueKey', 'a string or null', periodValueKey));
  }
  if (
    round !== null &&
    !Number.isInteger(round) &&
    !(typeof round === 'string' && DIGITS.test(round))
  ) {
    throw new TypeError(mustBe('round', 'an integer or null', round));
  }
  return {
    inputValueKey,
    outputValueKey,
    periodValueKey: addsPeriod ? periodValueKey : null,
    round: round === null ? null : Number(round),
    useCache: flag('useCache'),
    tellFailureIfDeltaIsNegative: flag('tellFailureIfDeltaIsNegative'),
    excludeZeroDeltas: flag('excludeZeroDeltas'),
  };
}
