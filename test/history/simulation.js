// A tally on real threads and an injected clock, beside a plain list of what it was sent.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createTally } from 'tallyring';
import { DAY, HOUR, MINUTE, manualClock, SECOND } from '../support/clock.js';
import { seeded } from '../support/random.js';
import { startThread } from '../support/threads.js';
import { assertRead, nameOf } from './compare.js';
import { RequestList, unitOf } from './request-list.js';

const THREADS = 3;
const METHODS = ['GET', 'GET', 'GET', 'POST'];
const STATUSES = [200, 200, 200, 200, 404, 503];
const TIERS = [
  [SECOND, 60],
  [MINUTE, 60],
  [HOUR, 24],
];

function recorder({ attachTally }, { handle, start }, { parentPort }) {
  let now = start;
  const tally = attachTally(handle, { clock: () => now });
  parentPort.on('message', (requests) => {
    for (const { time, ms, ...completion } of requests) {
      now = time;
      tally.end(tally.begin() - ms, completion);
    }
    parentPort.postMessage('recorded');
  });
}

export class Simulation {
  /** How many of those that were checked were exact, and how many `partial`. */
  figures = { exact: 0, partial: 0 };
  sent = 0;
  #recorded = [];
  #labelNames;
  #seed;
  #workers;

  constructor({ options, seed, start }) {
    this.random = seeded(seed);
    this.clock = manualClock(start);
    this.tally = createTally({ ...options, clock: this.clock, maxThreads: 1 + THREADS });
    this.#labelNames = options.labels ?? [];
    this.#seed = seed;
    this.#workers = Array.from({ length: THREADS }, () => this.#startRecorder());
  }

  #startRecorder() {
    return startThread(recorder, { handle: this.tally.share(), start: this.clock.now });
  }

  request(time, route, labels) {
    const { random } = this;
    const ms = random.next() < 0.05 ? random.logUniform(0.05, 100_000) : random.logUniform(2, 200);
    return {
      time,
      // In 1/1024 ms, which a float holds exactly beside an epoch time.
      ms: Math.round(ms * 1024) / 1024,
      method: random.pick(METHODS),
      route,
      status: random.pick(STATUSES),
      bytes: Math.floor(random.logUniform(1, 2 ** 34)) - 1,
      labels,
    };
  }

  /** The threads race through the requests, and then the time is `end`. */
  async send(requests, end) {
    // A thread that sits out keeps periods open that the others have closed.
    const threads = this.#workers.slice(this.random.int(0, THREADS - 1));
    const shares = threads.map(() => []);
    for (const request of requests) {
      this.random.pick(shares).push(request);
      const texts = this.#labelNames.map((name) => [name, String(request.labels[name] ?? '')]);
      const stored = { ...request, labels: Object.fromEntries(texts) };
      this.#recorded.push({ ...stored, name: nameOf(stored) });
    }
    for (const [index, worker] of threads.entries()) worker.postMessage(shares[index]);
    await Promise.all(threads.map((worker) => once(worker, 'message')));
    this.sent += requests.length;
    this.clock.now = end;
  }

  async replaceThread() {
    await this.#workers.pop().terminate();
    this.#workers.unshift(this.#startRecorder());
  }

  list() {
    return new RequestList(this.#recorded.slice(), this.clock.now);
  }

  /** Drops the requests that no window reaches. */
  forget() {
    this.#recorded = this.#recorded.filter(({ time }) => time > this.clock.now - 2 * DAY);
  }

  /** Each part is that of a recent request, though not all of the same one. */
  #filter() {
    const { random } = this;
    const all = this.#recorded;
    if (all.length === 0 || random.next() < 0.3) return undefined;
    const some = () => all[all.length - Math.floor(random.logUniform(1, all.length + 1))];
    const choices = [
      {},
      ...['method', 'route', 'status'].map((part) => ({ [part]: some()[part] })),
      ...this.#labelNames.map((name) => ({ labels: { [name]: some().labels[name] } })),
      { labels: some().labels },
    ];
    return { ...random.pick(choices), ...random.pick(choices) };
  }

  #reads() {
    const { random } = this;
    const parts = ['method', 'route', 'status', ...this.#labelNames];
    return TIERS.flatMap(([length, most]) => {
      const window = length * random.pick([most, random.int(1, most)]);
      const unit = unitOf(window);
      const steps = Array.from({ length: window / unit }, (_, index) => (index + 1) * unit);
      const step = random.pick(steps.filter((each) => window % each === 0));
      return [
        ['stats', window, this.#filter()],
        ['routes', window, this.#filter()],
        ['breakdown', window, random.pick(parts), this.#filter()],
        ['timeline', window, step, this.#filter()],
      ];
    });
  }

  /** Throws at the first read that differs from the list without being `partial`. */
  check(source, list, withSeries) {
    const where = `seed ${this.#seed}, at ${this.clock.now}`;
    for (const read of [...this.#reads(), ...(withSeries ? [['series']] : [])]) {
      for (const partial of assertRead(source, list, read, where)) {
        this.figures[partial ? 'partial' : 'exact']++;
      }
    }
    const all = source.stats('24h');
    assert.deepEqual([all.count, all.partial], [list.count(DAY), false], `${where}: the total`);
    assert.equal(source.health().dropped, 0);
  }

  end() {
    return Promise.all(this.#workers.map((worker) => worker.terminate()));
  }
}
