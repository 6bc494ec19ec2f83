// A Fastify hook reaches routes that were registered before it. These marks let `mountHandler`
// keep the rules of Koa's: one label, and no counting of what is mounted above the counter.

/** Decorates an instance on which `countRequests` has been registered. */
export const COUNTING = Symbol.for('tallyring.fastify.counting');

/** In the `config` of a route of `mountHandler`. */
export const MOUNT = Symbol.for('tallyring.fastify.mount');

export interface MountConfig {
  [MOUNT]?: { readonly route: string; readonly counted: boolean };
}
