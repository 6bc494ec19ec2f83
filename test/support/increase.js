// Adds up counters' increases from scrape to scrape, as Prometheus does: a fall is a reset.
import assert from 'node:assert/strict';
import { metricProducer } from 'tallyring/opentelemetry';

const COUNTS = {
  'http.server.request.duration': ({ count }) => count,
  'tallyring.requests.completed': (value) => value,
  'tallyring.requests.errors': (value) => value,
};

export class Scraper {
  /** How many series have come back after leaving. */
  returns = 0;
  #producer;
  #source;
  /** By metric and labels. */
  #last = new Map();
  #seen = new Set();
  #increases = new Map();

  constructor(source) {
    this.#source = source;
    this.#producer = metricProducer(source);
  }

  async #scrape() {
    const { resourceMetrics, errors } = await this.#producer.collect();
    assert.deepEqual(errors, []);
    const points = new Map();
    for (const { descriptor, dataPoints } of resourceMetrics.scopeMetrics[0].metrics) {
      const { name } = descriptor;
      for (const { attributes, value, startTime } of COUNTS[name] ? dataPoints : []) {
        const key = `${name} ${JSON.stringify(attributes)}`;
        assert.ok(!points.has(key), `${key} is there twice`);
        const [count, start] = [COUNTS[name](value), String(startTime)];
        const last = this.#last.get(key) ?? { count: 0, start };
        assert.ok(
          count >= last.count && start === last.start,
          `${key} began again without leaving`,
        );
        if (!this.#last.has(key) && this.#seen.has(key)) this.returns++;
        this.#increases.set(name, (this.#increases.get(name) ?? 0) + count - last.count);
        this.#seen.add(key);
        points.set(key, { count, start });
      }
    }
    this.#last = points;
  }

  /** Scrapes, and throws unless each metric's increases so far add up to the real traffic. */
  async check({ completed, errors }) {
    await this.#scrape();
    const increases = Object.keys(COUNTS).map((name) => this.#increases.get(name) ?? 0);
    assert.deepEqual(increases, [completed, completed, errors], 'the increases');
    const kept = this.#source.series().reduce((sum, { count }) => sum + count, 0);
    assert.equal(kept + this.#source.health().evicted, completed, 'series() and evicted');
  }
}
