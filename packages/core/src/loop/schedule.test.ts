import { expect, test } from 'vitest';
import { SamplingSchedule } from './schedule.ts';

/** `run` gives the share of its ticks after which sampling was on. */
function setUp() {
  const schedule = new SamplingSchedule();
  let now = 0;
  return function run(ms, { elapsed = 10, busy, calls = 0, cpu = busy }) {
    let sampled = 0;
    for (let time = 0; time < ms; time += elapsed) {
      const hookCalls = schedule.isDue(now) ? calls : 0;
      now += elapsed;
      schedule.note({ elapsed, busy, delay: elapsed - 10 }, hookCalls, now, cpu);
      if (schedule.isDue(now)) sampled += elapsed;
    }
    return sampled / ms;
  };
}

test('a loop is sampled while it is saturated, and not before or long after', () => {
  const run = setUp();
  expect(run(60_000, { busy: 8 })).toBe(0);
  expect(run(10_000, { busy: 9.5 })).toBeGreaterThan(0.97);
  run(1000, { busy: 1 });
  expect(run(10_000, { busy: 1 })).toBe(0);
});

test('after a stall it is sampled for five seconds, and for longer if stalls come back', () => {
  const run = setUp();
  const stall = () => run(150, { elapsed: 150, busy: 150 });
  stall();
  expect(run(20_000, { busy: 1 })).toBeCloseTo(0.25);
  stall();
  expect(run(20_000, { busy: 1 })).toBe(1);
});

test('a process that was stopped, and so not busy, is not sampled', () => {
  expect(setUp()(5000, { elapsed: 5000, busy: 1 })).toBe(0);
});

test('the more the hooks run, the less of the time they are on', () => {
  const shares = [40, 400, 1600].map((calls) => setUp()(120_000, { busy: 10, calls }));
  expect(shares[0]).toBeGreaterThan(0.99);
  expect(shares[1]).toBeLessThan(0.25);
  expect(shares[1] / shares[2]).toBeCloseTo(4, 0);
});

test('a thread that gets a fifth of a core samples no more of its work than one that has it all', () => {
  const whole = setUp()(600_000, { busy: 10, calls: 5000 });
  const fifth = setUp()(600_000, { busy: 10, calls: 1000, cpu: 2 });
  expect(fifth).toBeGreaterThan(0);
  expect(fifth).toBeLessThan(2 * whole);
});
