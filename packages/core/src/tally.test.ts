import { describe, expect, test } from 'vitest';
import { complete, manualClock } from '../../../test/support/clock.js';
import { attachTally, createTally } from './index.ts';

const OK = { method: 'GET', route: '/', status: 200 };

describe('refusals name the cause', () => {
  test.each([
    [{ exactWindow: '2h' }, RangeError, /exactWindow must be from 1ms to 1h.*'2h'/],
    [{ exactWindow: 'long' }, TypeError, /exactWindow must be .*'long'/],
    [{ maxThreads: 0 }, RangeError, /maxThreads must be .* 1 to 1024; got 0/],
    [{ maxSeries: '5k' }, TypeError, /maxSeries must be .*'5k'/],
    [{ buckets: [1, 1] }, RangeError, /buckets must be .*increasing.*\[ 1, 1 \]/],
    [{ buckets: [1e200] }, RangeError, /buckets/],
    [{ buckets: [] }, RangeError, /buckets/],
    [{ buckets: [Number.NaN] }, RangeError, /buckets/],
    [{ buckets: ['1s'] }, TypeError, /buckets/],
    [{ clock: 5 }, TypeError, /clock must be a function; got 5/],
    [{ clock: () => new Date() }, TypeError, /clock's result must be a time in epoch milliseconds/],
    [{ maxseries: 5 }, TypeError, /maxSeries.*got 'maxseries'/],
    [null, TypeError, /options must be an object/],
  ])('createTally(%o)', (options, type, message) => {
    expect(() => createTally(options)).toThrow(type);
    expect(() => createTally(options)).toThrow(message);
  });

  test.each([
    ['count', ['61h'], /window must be from 1ms to 60h.*'61h'/],
    ['bounds', [], /window must be .*undefined/],
    ['peak', ['2h'], /window must be from 1ms to 1h/],
    ['history', ['1m', '7s'], /step must be a duration that divides.*'7s'/],
    ['history', ['60h', 1], /at most 250000 steps/],
    ['stats', ['90s'], /window must be whole seconds up to 1m.*got '90s'/],
    ['stats', ['1m', { path: '/' }], /method, route, status, labels; got 'path'/],
    ['stats', ['1m', { route: /a/ }], /route must be a string/],
    ['top', ['1m', -1], /n must be/],
    ['snapshot', [{ include: ['all'] }], /include must be an array of arrivals/],
    ['share', [{}], /worker must be a Worker/],
    ['watch', [{ window: '1s' }, () => {}], /above must be/],
    [
      'watch',
      [{ window: '1s', above: 1, below: 2 }, () => {}],
      /below must be .*above \(1\); got 2/,
    ],
    ['watch', [{ window: '1s', above: 1 }], /listener must be a function/],
  ])('%s(...%j)', (method, args, message) => {
    expect(() => createTally()[method](...args)).toThrow(message);
  });

  test('a handle that is foreign, of another version or passed through JSON', () => {
    const handle = createTally().share();
    for (const foreign of [undefined, {}, new SharedArrayBuffer(64), createTally()]) {
      expect(() => attachTally(foreign)).toThrow(/handle must be the result of tally.share\(\)/);
    }
    expect(() => attachTally({ ...handle, version: 99 })).toThrow(/version must be 6 .*got 99/);
    expect(() => attachTally(JSON.parse(JSON.stringify(handle)))).toThrow(
      /workerData or postMessage/,
    );
  });

  test('a clock on one side only', () => {
    const clock = manualClock();
    expect(() => attachTally(createTally({ clock }).share())).toThrow(/clock must be given/);
    expect(() => attachTally(createTally().share(), { clock })).toThrow(/clock must be left out/);
  });
});

describe('writes never throw', () => {
  test('a bad number is dropped and counted', () => {
    const tally = createTally();
    const bad = [Number.NaN, -1, 1.5, Infinity, 2 ** 53, '1', null, 1n, {}, Symbol('n')];
    for (const n of bad) tally.add(n);
    expect(tally.counts().total).toBe(0);
    expect(tally.health().dropped).toBe(bad.length);
  });

  test('a bad completion is dropped and counted, and leaves nothing in flight', () => {
    const tally = createTally();
    const hostile = new Proxy({}, { get: () => JSON.parse('{') });
    const completions = [
      undefined,
      null,
      {},
      hostile,
      ...[0, 1000, 200.5, 'OK'].map((status) => ({ ...OK, status })),
    ];
    const starts = [Number.NaN, undefined, null, Infinity, -Infinity, 1n, Symbol('start'), '0'];
    for (const completion of completions) tally.end(tally.begin(), completion);
    for (const started of starts) {
      tally.begin();
      tally.end(started, OK);
    }
    expect(tally.series()).toEqual([]);
    expect(tally.inFlight()).toBe(0);
    expect(tally.health().dropped).toBe(completions.length + starts.length);
  });

  test('bad bytes are dropped and their request is counted', () => {
    const tally = createTally();
    for (const bytes of [Number.NaN, -1, Infinity, 1e308, 'many', 5, '6', null]) {
      tally.end(tally.begin(), { ...OK, bytes });
    }
    expect(tally.stats('1m')).toMatchObject({ count: 8, bytes: 11 });
    expect(tally.health().dropped).toBe(5);
  });

  test('a second end() is dropped', () => {
    const tally = createTally();
    const started = tally.begin();
    tally.end(started, OK);
    tally.end(started, OK);
    expect([tally.inFlight(), tally.stats('1m').count, tally.health().dropped]).toEqual([0, 1, 1]);
  });

  test('a clock that fails is held', () => {
    const readings = [() => 5000, () => Number.NaN, () => Infinity, () => JSON.parse('{')];
    let reading = readings[0];
    const tally = createTally({ clock: () => reading() });
    for (reading of readings) tally.add();
    expect(tally.peak('1m')).toEqual({ count: 4, at: 5000 });
  });

  test('methods work apart from their tally', () => {
    const { add, counts } = createTally();
    add();
    expect(counts().total).toBe(1);
  });
});

describe('attaches', () => {
  test('two in one thread share a shard, which the last to close gives up', () => {
    const first = createTally({ maxThreads: 1 });
    const second = attachTally(structuredClone(first.share()));
    first.end(second.begin(), OK);
    second.end(first.begin(), OK);
    first.begin();
    second.begin();
    expect([second.inFlight(), second.health().threads, second.stats('1m').count]).toEqual([
      2, 1, 2,
    ]);
    first.close();
    second.add();
    expect([second.inFlight(), second.health().threads, second.counts().total]).toEqual([1, 1, 5]);
  });

  test('a closed tally refuses reads, and its writes do not touch its successor', () => {
    const closed = createTally({ maxThreads: 1 });
    const handle = closed.share();
    const started = closed.begin();
    closed.close();
    const successor = attachTally(handle);
    successor.begin();

    closed.end(started, OK);
    closed.begin();
    closed.add();
    closed.add(-1);
    closed.close();

    expect([successor.counts().total, successor.inFlight(), successor.series()]).toEqual([
      2,
      1,
      [],
    ]);
    expect(successor.health()).toMatchObject({ threads: 1, dropped: 0 });
    for (const method of ['counts', 'inFlight', 'health', 'series', 'snapshot', 'share', 'watch']) {
      expect(() => closed[method]()).toThrow(/closed/);
    }
  });

  test("a successor whose clock is behind goes on from the shard's last slot", () => {
    const ahead = manualClock(500_000);
    const first = createTally({ clock: ahead });
    complete(first, ahead, 0);
    const handle = first.share();
    first.close();

    const behind = manualClock(500_000 - 64_000);
    const successor = attachTally(handle, { clock: behind });
    complete(successor, behind, 0);
    expect(successor.peak('1m')).toEqual({ count: 2, at: 500_000 });
    expect(successor.stats('1m').count).toBe(2);
  });
});
