import { tallyState } from '../../packages/core/src/tally-state.ts';

/** Stops the tally's watch on the real event loop, and gives a function that records one tick in its place. */
export function manualLoop(tally) {
  const { reader, monitor } = tallyState(tally);
  monitor().stop();
  return (elapsed, busy, routes) => {
    const { loop } = reader.shards.used().at(-1);
    loop.add({ elapsed, busy, delay: Math.max(0, elapsed - 10) }, reader.now());
    if (routes) loop.addRoutes(busy, routes, reader.now());
  };
}
