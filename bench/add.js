import { performance } from 'node:perf_hooks';
import { createTally } from 'tallyring';
import { timePerCall } from './support/measure.js';

const CALLS = 3e6;

export const title = 'what does counting one request cost?';

export const contenders = {
  clock: () =>
    timePerCall(CALLS, (calls) => {
      for (let call = 0; call < calls; call++) performance.now();
    }),
  tally() {
    const tally = createTally();
    return timePerCall(CALLS, (calls) => {
      for (let call = 0; call < calls; call++) tally.add();
    });
  },
  async promClient() {
    const { Counter } = await import('prom-client');
    const counter = new Counter({ name: 'requests_total', help: 'Requests' });
    return timePerCall(CALLS, (calls) => {
      for (let call = 0; call < calls; call++) counter.inc();
    });
  },
};

export const rows = [
  { label: 'add()', value: (round) => round.tally, unit: 'ns' },
  {
    label: 'add() ÷ a bare performance.now()',
    value: (round) => round.tally / round.clock,
    atMost: 1.4,
    goal: 1.1,
  },
  {
    label: "add() ÷ prom-client's unlabelled inc(), which reads no clock",
    value: (round) => round.tally / round.promClient,
  },
];
