// A Fastify hook reaches routes that were registered before it. These marks let `mountHandler`
// keep the rule of the other frameworks: what is mounted above the counter is not counted.

/** Decorates an instance on which `countRequests` has been registered. */
export const COUNTING = Symbol.for('tallyring.fastify.counting');

/** In a route's `config`. */
export const UNCOUNTED = Symbol.for('tallyring.fastify.uncounted');
