// Checks a limiter's every answer against an exact log of what it admitted. The log knows nothing of
// slices: only the promise, that cost counts for a window and at most a thirtieth more.
import assert from 'node:assert/strict';
import { DAY, manualClock, SECOND } from '../support/clock.js';
import { seeded } from '../support/random.js';

const WINDOWS = [100, 101, 250, SECOND, 1001, 7 * SECOND, 60 * SECOND, DAY, 31 * DAY];

class Log {
  #byKey = new Map();

  add(key, time, cost) {
    const entry = { time, cost, reserved: cost };
    this.#byKey.set(key, [...(this.#byKey.get(key) ?? []), entry]);
    return entry;
  }

  forget(key) {
    this.#byKey.delete(key);
  }

  since(key, start) {
    const entries = this.#byKey.get(key) ?? [];
    return entries.reduce((sum, { time, cost }) => (time > start ? sum + cost : sum), 0);
  }

  firstSince(key, start) {
    return (
      this.#byKey.get(key).find(({ time, cost }) => time > start && cost > 0)?.time ?? Infinity
    );
  }

  keysSince(start) {
    return [...this.#byKey.keys()].filter((key) => this.since(key, start) > 0).length;
  }

  /** A key may stay in use for a cost that has been refunded. */
  mostKeysSince(start) {
    const isRecent = ({ time, reserved }) => time > start && reserved > 0;
    return [...this.#byKey.values()].filter((entries) => entries.some(isRecent)).length;
  }
}

/**
 * Makes seeded calls to `create(options, clock)`, whose waits may be `slackMs` too long, and throws
 * at the first wrong answer. Gives how many of each case it met. With `'share'` a key may be taken to
 * have used more than it has, so only the promise of never too much is checked.
 */
async function checkAgainstLog(
  create,
  seed,
  { steps = 400, slackMs = 0, whenFull = 'refuse' } = {},
) {
  const shares = whenFull === 'share';
  const random = seeded(seed);
  const policies = Array.from({ length: random.pick([1, 1, 2, 3]) }, (_, index) => ({
    name: `p${index}`,
    limit: random.pick([1, 3, 10, 40, 1000, 1e9]),
    window: random.pick(WINDOWS),
  }));
  const maxKeys = shares ? 2 : random.pick([3, 1000]);
  const clock = manualClock(Date.UTC(2026, 0, 1) + random.int(0, DAY));
  const limiter = create(
    {
      policies: Object.fromEntries(policies.map(({ name, ...policy }) => [name, policy])),
      maxKeys,
      whenFull,
    },
    clock,
  );
  const log = new Log();
  const seen = { allowed: 0, refused: 0, full: 0, retried: 0, refunded: 0, charged: 0 };
  const unsettled = [];
  const longest = Math.max(...policies.map(({ window }) => window));
  const smallest = Math.min(...policies.map(({ limit }) => limit));
  const earliestStart = (window) => clock.now - window - window / 30 - 0.001;
  const leastUsed = (key, { window }) => log.since(key, clock.now - window);
  const mostUsed = (key, { window }) => (shares ? Infinity : log.since(key, earliestStart(window)));

  async function take(key, options) {
    const { cost } = options;
    const limitOf = ({ name, limit }) => options.limit?.[name] ?? limit;
    const decision = await limiter.take(key, options);
    const context = JSON.stringify({ seed, policies, key, options, decision });
    const policy = policies.find(({ name }) => name === decision.policy);
    const limit = limitOf(policy);
    assert.equal(decision.limit, limit, context);
    const impossible = policies.some((one) => cost > limitOf(one));
    assert.equal(decision.retryAfterMs === null, impossible, context);

    if (decision.allowed) {
      unsettled.push({ key, decision, entry: log.add(key, clock.now, cost) });
      for (const one of policies) {
        assert.ok(decision.remaining <= limitOf(one) - leastUsed(key, one), context);
      }
      assert.ok(decision.remaining >= Math.max(0, limit - mostUsed(key, policy)), context);
      assert.ok(shares || log.keysSince(clock.now - longest) <= maxKeys, context);
      assert.equal(decision.retryAfterMs, 0, context);
    } else if (mostUsed(key, policy) + cost <= limit) {
      assert.ok(log.mostKeysSince(earliestStart(longest)) >= maxKeys, context);
      assert.equal(leastUsed(key, { window: longest }), 0, context);
      seen.full++;
    } else {
      assert.ok(decision.remaining <= Math.max(0, limit - leastUsed(key, policy)), context);
      assert.ok(decision.retryAfterMs <= Math.ceil((policy.window * 31) / 30) + slackMs, context);
    }
    if (!shares && decision.remaining > 0 && decision.remaining < limit) {
      // Allowance next grows when the oldest cost that counts has been in the window long enough.
      const oldest = (start) => log.firstSince(key, start) + policy.window - clock.now;
      const latest = oldest(clock.now - policy.window) + policy.window / 30 + 1 + slackMs;
      assert.ok(decision.resetMs >= oldest(earliestStart(policy.window)), context);
      assert.ok(decision.resetMs <= latest, context);
    }
    seen[decision.allowed ? 'allowed' : 'refused']++;
    return decision;
  }

  async function settle() {
    const [call] = unsettled.splice(Math.max(0, unsettled.length - random.int(1, 4)), 1);
    if (call === undefined) return;
    const { key, decision, entry } = call;
    const used = log.since(key, earliestStart(longest));
    // Where a key has no room, its debt is kept in a shared allowance or beyond maxKeys.
    const mayOwe = used < 1e9 && (shares || leastUsed(key, { window: longest }) > 0);
    const extra = mayOwe && random.next() < 0.4 ? random.int(1, Math.min(2 * smallest, 5e8)) : 0;
    const cost = extra > 0 ? entry.cost + extra : random.pick([0, Math.floor(entry.cost / 2)]);
    await limiter.settle(key, decision, cost);
    await limiter.settle(key, decision, random.pick([0, 1e9]));
    if (extra > 0) log.add(key, clock.now, extra);
    else entry.cost = cost;
    seen[extra > 0 ? 'charged' : 'refunded']++;
  }

  for (let step = 0; step < steps; step++) {
    const { name, window } = random.pick(policies);
    const waits = [0, 0, 0, 0, 0, 1, window / 30, window / 7, random.next() * window, window - 1];
    // Idle for as long as would make a small slice tag come round again.
    const idle = (window / 30) * random.pick([30, 31, 256, 512]);
    clock.now += Math.floor(random.next() < 0.02 ? idle : random.pick(waits) * random.next() ** 2);
    const key = `key${random.int(0, random.pick([0, 5]))}`;
    const choice = random.next();

    if (choice < 0.02) {
      // Redis orders a reset among calls by its clock, which really moves between them.
      clock.now++;
      await limiter.reset(key);
      log.forget(key);
      clock.now++;
    } else if (choice > 0.7 && choice < 0.85) {
      await settle();
    } else if (choice < 0.1) {
      const usage = await limiter.peek(key);
      const policy = policies.find((one) => one.name === usage.policy);
      assert.ok(usage.count >= leastUsed(key, policy), `seed ${seed}`);
      assert.ok(usage.count <= mostUsed(key, policy), `seed ${seed}`);
      const { keys } = await limiter.health();
      assert.ok(shares || keys >= log.keysSince(clock.now - longest), `seed ${seed}`);
      assert.ok(shares || keys <= log.mostKeysSince(earliestStart(longest)), `seed ${seed}`);
    } else {
      const share = Math.ceil((smallest * random.next()) / 2);
      const options = {
        cost: random.pick([1, 1, 1, 1, 0, 2, share, share, share, smallest, smallest + 1]),
        limit: choice > 0.9 ? { [name]: random.int(0, Math.min(1e9, 2 * smallest)) } : undefined,
      };
      const { retryAfterMs } = await take(key, options);
      if (retryAfterMs > 0 && random.next() < 0.3) {
        const fullBefore = seen.full;
        clock.now += retryAfterMs;
        const { allowed } = await take(key, options);
        // A key that has expired meanwhile may find the table full, which `take` has checked.
        assert.ok(
          allowed || shares || seen.full > fullBefore,
          `seed ${seed}: refused after waiting`,
        );
        seen.retried++;
      }
    }
  }
  const health = await limiter.health();
  assert.deepEqual([health.allowed, health.refused], [seen.allowed, seen.refused]);
  return shares ? { ...seen, full: health.overflowed } : seen;
}

/** Runs a range of seeds, and gives the count of the case that they met least often. */
export async function checkSeeds(create, from, to, options) {
  const totals = {};
  for (let seed = from; seed < to; seed++) {
    for (const [name, count] of Object.entries(await checkAgainstLog(create, seed, options))) {
      totals[name] = (totals[name] ?? 0) + count;
    }
  }
  return Math.min(...Object.values(totals));
}

/** The most of these ascending times that any window holds. */
export function mostInWindow(times, windowMs) {
  let start = 0;
  return times.reduce((most, time, index) => {
    while (times[start] <= time - windowMs) start++;
    return Math.max(most, index - start + 1);
  }, 0);
}
