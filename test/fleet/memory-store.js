/** What goes before a record's name in the map. Those of format 2 begin with `v2/` already. */
const PREFIXES = { v1: '', v2: '', states: 'states/', blocks: 'blocks/' };

const folderOf = (path) => /^(v2|states|blocks)\//.exec(path)?.[1] ?? 'v1';

const seqOf = (text = '') => Number(/"seq":(\d+)/.exec(text.slice(0, 256))?.[1] ?? 0);
export const headOf = (text) => JSON.parse(String(text).split('\n')[1]);

/** A store in a map of paths and texts, which a test may change at will. */
export function memoryStore(records = new Map()) {
  return {
    label: 'memory',
    records,
    async list(folder) {
      const paths = [...records.keys()].filter((path) => folderOf(path) === folder);
      return { names: paths.map((path) => path.slice(PREFIXES[folder].length)) };
    },
    get: async (folder, names) => names.map((name) => records.get(PREFIXES[folder] + name)),
    async write({ requires = [], blocks = [], states = [], removes = [] }) {
      const missing = requires.filter((name) => !records.has(`blocks/${name}`));
      if (missing.length > 0) return { missing, found: [] };
      for (const { name, text } of blocks) records.set(`blocks/${name}`, String(text));
      const found = states.map(({ name, seq, text }) => {
        const stored = seqOf(records.get(`states/${name}`));
        if (text === undefined && stored <= seq) records.delete(`states/${name}`);
        if (text !== undefined && stored < seq) records.set(`states/${name}`, String(text));
        return stored;
      });
      for (const name of removes) records.delete(`blocks/${name}`);
      return { missing, found };
    },
  };
}

/** The store, with `around(method, call, args)` run in place of each call. */
export function intercepted(store, around) {
  const methods = ['list', 'get', 'write'].map((method) => [
    method,
    (...args) => around(method, () => store[method](...args), args),
  ]);
  return { ...store, ...Object.fromEntries(methods) };
}

/** Whether a full or read-only store would refuse the call. */
export const addsRecords = (method, [change]) =>
  method === 'write' &&
  [...(change.blocks ?? []), ...(change.states ?? [])].some(({ text }) => text);

/** Removes all that a store of any kind holds in format 3. */
export async function wipe(store) {
  const [states, blocks] = [await store.list('states'), await store.list('blocks')];
  await store.write({
    states: states.names.map((name) => ({ name, seq: Number.MAX_SAFE_INTEGER })),
    removes: blocks.names,
  });
}

/** Replaces all that the map holds, as a restore from a backup does. */
export function restore(records, backup) {
  records.clear();
  for (const [name, text] of backup) records.set(name, text);
}
