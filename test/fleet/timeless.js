/** The store without its own time, so that a fleet's injected clock is the store's. */
export function timeless({ label, get, ...timed }) {
  const calls = Object.entries(timed).map(([name, call]) => [
    name,
    typeof call === 'function'
      ? async (...args) => ({ ...(await call(...args)), time: undefined })
      : call,
  ]);
  return { label, get, ...Object.fromEntries(calls) };
}
