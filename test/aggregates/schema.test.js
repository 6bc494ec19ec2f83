import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { createDelta } from 'tallyring/aggregates';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.js';

const schema = createRequire(import.meta.url)('tallyring/aggregates/delta-config.schema.json');

test('the schema is reachable from the scoped package too', () => {
  const require = createRequire(new URL('../../packages/aggregates/package.json', import.meta.url));
  expect(require('@tallyring/aggregates/delta-config.schema.json')).toEqual(schema);
});

test('the schema and createDelta accept the same configs', () => {
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
  const random = seeded(1);
  const flag = [undefined, true, false];
  const usual = {
    inputValueKey: ['in'],
    outputValueKey: ['out'],
    useCache: flag,
    addPeriodBetweenMsgs: flag,
    periodValueKey: [undefined, null, '', 'period'],
    round: [undefined, null, 2, -2, ' 2', '2.5'],
    tellFailureIfDeltaIsNegative: flag,
    excludeZeroDeltas: flag,
    unknown: [undefined],
  };
  const odd = [undefined, null, '', ' \t', 0, 1.5, 1e6, true, [], {}];
  const verdicts = new Set();
  for (let i = 0; i < 3000; i++) {
    const fields = Object.entries(usual).map(([name, values]) => [
      name,
      random.pick(random.next() < 0.1 ? odd : values),
    ]);
    const json = JSON.stringify(Object.fromEntries(fields));
    const create = expect(() => createDelta(JSON.parse(json), { store: new Map() }), json);
    const valid = validate(JSON.parse(json));
    if (valid) create.not.toThrow();
    else create.toThrow(TypeError);
    verdicts.add(valid);
  }
  expect(verdicts.size).toBe(2);
});
