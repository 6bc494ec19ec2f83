// Records each single write to shared memory, so that a test can leave memory as it would be had the
// writer died after any one of them.
const targets = new WeakMap();
let steps;

function write(array, index, atomic, change) {
  const before = array[index];
  const result = change();
  if (!Object.is(before, array[index]))
    steps?.push({ array, index, atomic, before, after: array[index] });
  return result;
}

function assign(array, index, value) {
  return write(array, index, false, () => Reflect.set(array, index, value));
}

function journalled(array) {
  const byElement = {
    fill(value, start, end) {
      for (let index = start; index < end; index++) assign(array, index, value);
    },
    set(values, offset = 0) {
      for (const [index, value] of values.entries()) assign(array, offset + index, value);
    },
  };
  const proxy = new Proxy(array, {
    set: assign,
    get(_, name) {
      const value = byElement[name] ?? array[name];
      return typeof value === 'function' ? value.bind(array) : value;
    },
  });
  targets.set(proxy, array);
  return proxy;
}

/** A stand-in for the module `views`, whose views are journalled if they are made while `journal.on`. */
export function journalledViews(views, journal = { on: true }) {
  const watch = (view) => (journal.on ? journalled(view) : view);
  return Object.fromEntries(
    Object.entries(views).map(([name, make]) => [name, (...args) => watch(make(...args))]),
  );
}

/** `Atomics` for journalled arrays, which the real one refuses. */
export const journalledAtomics = Object.fromEntries(
  ['load', 'store', 'add', 'exchange', 'compareExchange'].map((name) => {
    const real = Atomics[name];
    const operation = (view, index, ...values) => {
      const array = targets.get(view) ?? view;
      return write(array, index, true, () => real(array, index, ...values));
    };
    return [name, operation];
  }),
);

/** Runs `operation`, takes back all that it wrote, and gives its steps. */
export function recordSteps(operation) {
  const recorded = [];
  steps = recorded;
  operation();
  steps = undefined;
  for (const { array, index, before } of recorded.toReversed()) array[index] = before;
  return recorded;
}

export function applySteps(recorded) {
  for (const { array, index, after } of recorded) array[index] = after;
}
