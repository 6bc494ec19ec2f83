// A Node server on an injected clock: timers, then one accept and all readable requests, then immediates.
// Clients arrive at random, and leave after a second.
import { seeded } from './random.js';

const TIMEOUT_MS = 1000;
/** What the loop spends, in milliseconds, apart from the handlers. */
const COSTS = { turn: 0.005, accept: 0.08, read: 0.08, answer: 0.06 };

/** Handlers are generators, which yield what they do next. */
export const burn = (ms) => ({ burn: ms });
export const wait = (ms) => ({ wait: ms });
/** Holds one of the pool's ten connections. */
export const query = (ms) => ({ query: ms });

class Loop {
  time = 0;
  turns = 0;
  idle = 0;
  accepts = 0;
  timers = [];
  immediates = [];
  #tickedAt = 0;
  #delay = 0;
  /** As the sampler would find it. */
  share = 1;
  isSampled = false;

  now = () => this.time;
  turn = () => this.turns;
  idleTime = () => this.idle;
  accepted = () => this.accepts;
  delay = () => Math.max(this.#delay, this.time - this.#tickedAt - 10);
  requestShare = () => this.share;
  sample = () => {
    this.isSampled = true;
  };
  later = (run, ms) =>
    ms > 0 ? this.at(this.time + Math.max(1, ms), run) : this.immediates.push(run);

  constructor() {
    const tick = () => {
      this.#delay = this.time - this.#tickedAt - 10;
      this.#tickedAt = this.time;
      this.later(tick, 10);
    };
    this.later(tick, 10);
  }

  at(time, run) {
    this.timers.splice(this.timers.findLastIndex((timer) => timer.time <= time) + 1, 0, {
      time,
      run,
    });
  }

  spend(ms, isRequests = true) {
    this.time += ms;
    if (this.isSampled) this.share += (Number(isRequests) - this.share) * (1 - Math.exp(-ms / 150));
  }
}

/** Poisson arrivals from `from` to `to` seconds. `key` and `handler` are given the time and a random source. */
export const traffic = (
  rate,
  key,
  handler,
  { from = 0, to = Infinity, timeout = TIMEOUT_MS } = {},
) => ({
  rate,
  key,
  handler,
  from,
  to,
  timeout,
});

function arrivalsOf(sources, seconds, random) {
  const requests = [];
  for (const { rate, key, handler, from, to, timeout } of sources) {
    const gap = () => (-Math.log(1 - random.next()) * 1000) / rate;
    for (let at = from * 1000 + gap(); at < Math.min(to, seconds) * 1000; at += gap()) {
      const name = typeof key === 'function' ? key(random) : key;
      requests.push({ at, key: name, handler, leavesAt: at + timeout, status: undefined });
    }
  }
  return requests.sort((a, b) => a.at - b.at);
}

/**
 * Gives every request, with its `status` (0 if its client left) and latency in `ms`. `createShedder` is given
 * the loop. `other` is work that is no request's: `[at, ms]` pairs.
 */
export function simulate(
  createShedder,
  sources,
  { seconds, seed = 1, newConnections = false, other = [] },
) {
  const random = seeded(seed);
  const loop = new Loop();
  const shedder = createShedder(loop);
  const requests = arrivalsOf(sources, seconds, random);
  const pool = { free: 10, waiting: [] };
  for (const [at, ms] of other) loop.at(at, () => loop.spend(ms, false));

  function close(request, status) {
    if (request.status !== undefined) return;
    request.status = loop.time > request.leavesAt ? 0 : status;
    request.ms = loop.time - request.at;
    if (request.weight > 0) shedder.end(request.started, status === 0, request.weight);
  }

  function answer(request, status) {
    loop.spend(COSTS.answer);
    close(request, status);
  }

  /** The shedder hears of the end of a request that has a `weight`. */
  function start(request, weight) {
    request.weight = weight;
    request.started = loop.time;
    const steps = request.handler(request.at, random);
    function hold(ms) {
      loop.later(() => {
        if (pool.waiting.length > 0) pool.waiting.shift()();
        else pool.free++;
        resume();
      }, ms);
    }
    function resume() {
      for (let { value, done } = steps.next(); !done; { value, done } = steps.next()) {
        if (value.burn !== undefined) loop.spend(value.burn);
        else if (value.wait !== undefined) return loop.later(resume, value.wait);
        else if (pool.free === 0) return pool.waiting.push(() => hold(value.query));
        else return pool.free-- && hold(value.query);
      }
      answer(request, 200);
    }
    resume();
  }

  function read(request) {
    loop.spend(COSTS.read);
    loop.at(request.leavesAt, () => close(request, 0));
    if (shedder.skips(loop.time)) return start(request, 0);
    const weight = shedder.admit(loop.time);
    if (weight > 0) return start(request, weight);
    shedder.enqueue(request.key, {
      since: loop.time,
      hasLeft: () => request.status === 0,
      start: () => start(request, 1),
      shed: () => answer(request, 503),
      forget() {},
    });
  }

  // Requests before `accepted` have a connection, and those before `taken` have been read.
  let [accepted, taken] = [0, 0];
  while (loop.time < (seconds + 3) * 1000) {
    loop.turns++;
    loop.spend(COSTS.turn, false);
    for (const began = loop.time; loop.timers[0].time <= began; ) loop.timers.shift().run();
    if (loop.immediates.length === 0) {
      const idle = Math.max(
        0,
        Math.min(loop.timers[0].time, requests[taken]?.at ?? Infinity) - loop.time,
      );
      loop.idle += idle;
      loop.time += idle;
    }
    const polledAt = loop.time;
    const hasArrived = () => requests[accepted]?.at <= polledAt;
    if (!newConnections) while (hasArrived()) accepted++;
    while (taken < accepted) read(requests[taken++]);
    if (newConnections && hasArrived()) {
      accepted++;
      loop.accepts++;
      loop.spend(COSTS.accept, false);
    }
    for (const run of loop.immediates.splice(0)) run();
  }
  return requests;
}
