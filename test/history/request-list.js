// The obvious way to answer each read: keep every request, and go through them all.
import { HOUR, MINUTE, SECOND } from '../support/clock.js';

export const unitOf = (window) => (window <= MINUTE ? SECOND : window <= HOUR ? MINUTE : HOUR);
const startOf = (time, window, unit) => Math.floor(time / unit) * unit + unit - window;
const sumOf = (requests, field) => requests.reduce((sum, request) => sum + request[field], 0);

function groupBy(requests, keyOf) {
  const groups = new Map();
  for (const request of requests) {
    const key = keyOf(request);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(request);
  }
  return [...groups];
}

function statsOf(requests) {
  const sorted = Float64Array.from(requests, ({ ms }) => ms).sort();
  const count = sorted.length;
  const atRank = (percent) => sorted[Math.ceil((percent * count) / 100) - 1] ?? null;
  const byStatus = groupBy(requests, ({ status }) => status);
  return {
    count,
    errors: requests.filter(({ status }) => status >= 500 && status <= 599).length,
    bytes: sumOf(requests, 'bytes'),
    statuses: Object.fromEntries(byStatus.map(([status, group]) => [status, group.length])),
    latency: {
      mean: count === 0 ? null : sumOf(requests, 'ms') / count,
      max: atRank(100),
      p50: atRank(50),
      p90: atRank(90),
      p95: atRank(95),
      p99: atRank(99),
    },
  };
}

function matcherOf({ labels = {}, ...fields }) {
  const [ofRequest, ofLabels] = [Object.entries(fields), Object.entries(labels)];
  return (request) =>
    ofRequest.every(([name, value]) => request[name] === value) &&
    ofLabels.every(([name, value]) => request.labels[name] === String(value));
}

/** Each request is `{ time, ms, method, route, status, bytes, labels }`, with labels as text. */
export class RequestList {
  #requests;
  #time;

  /** The requests are in time order, and the windows end at `time`. */
  constructor(requests, time) {
    this.#requests = requests;
    this.#time = time;
  }

  #within(window, filter = {}, unit = unitOf(window)) {
    const from = startOf(this.#time, window, unit);
    const first = this.#requests.findLastIndex(({ time }) => time < from) + 1;
    return this.#requests.slice(first).filter(matcherOf(filter));
  }

  count(window) {
    return this.#within(window).length;
  }

  stats(window, filter) {
    const stats = statsOf(this.#within(window, filter));
    stats.latency.spanMs = this.#time + 1 - startOf(this.#time, window, unitOf(window));
    return stats;
  }

  routes(window, filter) {
    return groupBy(this.#within(window, filter), ({ method, route }) => `${method} ${route}`).map(
      ([, group]) => ({ method: group[0].method, route: group[0].route, ...statsOf(group) }),
    );
  }

  breakdown(window, by, filter) {
    return groupBy(
      this.#within(window, filter),
      (request) => request.labels[by] ?? request[by],
    ).map(([value, group]) => ({ value, ...statsOf(group) }));
  }

  timeline(window, step, filter) {
    const from = startOf(this.#time, window, step);
    const steps = Array.from({ length: window / step }, () => []);
    for (const request of this.#within(window, filter, step)) {
      steps[Math.floor((request.time - from) / step)].push(request);
    }
    return steps.map((group, index) => ({ start: from + index * step, ...statsOf(group) }));
  }

  series(bounds) {
    return groupBy(this.#requests, ({ name }) => name).map(([, group]) => {
      const { method, route, status, labels } = group[0];
      const within = (le) => group.filter(({ ms }) => ms / 1000 <= le).length;
      return {
        method,
        route,
        status,
        labels,
        count: group.length,
        bytes: sumOf(group, 'bytes'),
        durationSum: sumOf(group, 'ms') / 1000,
        buckets: bounds.map((le) => ({ le, count: within(le) })),
      };
    });
  }
}
