import { createLimiter } from 'tallyring/limit';
import { IN_MEMORY } from './support/limit-peers.js';

const KEYS = 200_000;
const HOUR = 3_600_000;

export const title = 'how much memory does a key take?';
export const rounds = 1;

/** Kept, so that no round frees memory during the next. */
const limiters = [];

/** Node's figures leave out growable shared buffers, so those are read from the handle. */
function sharedBytes(value) {
  if (value instanceof SharedArrayBuffer) return value.byteLength;
  if (typeof value !== 'object') return 0;
  return Object.values(value).reduce((sum, part) => sum + sharedBytes(part), 0);
}

function heapBytes() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

/** Each key is made as it is used, so that a limiter that keeps the text pays for it. */
const bytesPerKey = (create) => () => async () => {
  const before = heapBytes();
  const { admits, handle = {} } = create();
  limiters.push(admits);
  for (let index = 0; index < KEYS; index++) {
    const key = [10, index >> 16, (index >> 8) & 255, index & 255].join('.');
    if (!(await admits(key))) throw new Error('Refused');
  }
  return (heapBytes() - before + sharedBytes(handle)) / KEYS;
};

function ours(options, cost) {
  return bytesPerKey(() => {
    const limiter = createLimiter(options);
    return { admits: (key) => limiter.take(key, { cost }).allowed, handle: limiter.share() };
  });
}

const PEERS = Object.keys(IN_MEMORY).filter((name) => name !== 'tallyring');
const peer = (name) =>
  bytesPerKey(() => ({ admits: IN_MEMORY[name]({ limit: 100, windowMs: HOUR, keys: KEYS }) }));

/** What stays resident once a flood has filled a limiter with default options, in megabytes. */
function flood() {
  globalThis.gc();
  const before = process.memoryUsage.rss();
  const limiter = createLimiter({ limit: 5, window: HOUR });
  limiters.push(limiter);
  for (let key = 0; key < 1e6; key++) limiter.take(key);
  globalThis.gc();
  return (process.memoryUsage.rss() - before) / 1e6;
}

export const contenders = {
  flood: () => flood,
  small: ours({ limit: 100, window: HOUR }, 1),
  large: ours({ limit: 1e9, window: HOUR }, 1e6),
  two: ours({ policies: { a: { limit: 9, window: HOUR }, b: { limit: 99, window: '1d' } } }, 1),
  ...Object.fromEntries(PEERS.map((name) => [name, peer(name)])),
};

export const rows = [
  { label: 'a key, with a limit of 100', value: (round) => round.small, unit: 'B', atMost: 192 },
  { label: 'with a limit of a billion', value: (round) => round.large, unit: 'B', atMost: 192 },
  { label: 'each of two policies', value: (round) => round.two / 2, unit: 'B', atMost: 192 },
  { label: 'RSS added by a million keys', value: (round) => round.flood, unit: 'MB' },
  ...PEERS.map((name) => ({ label: name, value: (round) => round[name], unit: 'B' })),
];
