// One framework's question: how much CPU does the middleware add to a request?
import { createTally } from 'tallyring';
import { underLoad } from './http-server.js';

/**
 * A core's speed drifts by more than the middleware costs, and so does one process from the next.
 * So the servers take turns on one core, at the scheduler's pace, and are new in each round.
 *
 * `serve` makes the framework's server around a middleware. `empty` is one that does nothing, and
 * `others` gives further middleware to run beside them.
 */
export function httpQuestion({ name, serve, empty, amount, others = {} }) {
  const contenders = {
    async current() {
      const tally = createTally();
      const { countRequests } = await import(`tallyring/${name.toLowerCase()}`);
      return underLoad(await serve(countRequests(tally)), { tally, amount });
    },
  };
  for (const [other, create] of Object.entries({ empty: () => empty, ...others })) {
    contenders[other] = async () => underLoad(await serve(await create()), { amount });
  }
  return {
    title: `how much CPU does the middleware add to a request in ${name}?`,
    contenders,
    together: [Object.keys(contenders)],
    rows: [
      { label: 'CPU a request with an empty middleware', value: (r) => r.empty, unit: 'µs' },
      {
        label: 'CPU a request with the middleware ÷ with an empty one',
        value: (round) => round.current / round.empty,
        atMost: 1.05,
      },
    ],
  };
}
