/** The store without its own time, so that a fleet's injected clock is the store's. */
export function timeless(store) {
  return {
    ...store,
    list: async () => ({ names: (await store.list()).names }),
    create: async (...record) => ({ outcome: (await store.create(...record)).outcome }),
  };
}
