// Takes a tenant through retirement, eviction, the reuse of its slot and its return. Each completion on
// the way is stopped after each single step in shared memory, and a reader and a successor run there.
import { threadId } from 'node:worker_threads';
import { expect, test, vi } from 'vitest';
import { HOUR, MINUTE, manualClock, SECOND } from '../../../../test/support/clock.js';
import { applySteps, journalledAtomics, recordSteps } from '../../../../test/support/journal.js';
import { attachTally, createTally } from '../index.ts';
import { observeTally, tallyState } from '../tally-state.ts';

const journal = vi.hoisted(() => ({ on: false }));
vi.stubGlobal('Atomics', journalledAtomics);
vi.mock('../shm/views.ts', async (original) => {
  const { journalledViews } = await import('../../../../test/support/journal.js');
  return journalledViews(await original(), journal);
});

/** Each is a wait, and then a completion. Two tenants have names at a time. */
const STORY = [
  [2 * HOUR, 'b', '/'],
  [SECOND, 'c', '/'], // retires both series of a
  ...Array(4).fill([SECOND, 'b', '/']), // evicts one into its route's archive, and one with its route
  [2 * MINUTE, 'b', '/'], // frees their slots
  [SECOND, 'c', '/new'], // reuses one
  [2 * HOUR, 'b', '/'],
  [SECOND, 'a', '/'], // returns, and retires c
  ...Array(4).fill([SECOND, 'a', '/']), // replaces both archives
];

function serve(tally, tenant, route, ms = 5) {
  const completion = { method: 'GET', route, status: 200, labels: { tenant }, traceId: tenant };
  tally.end(tally.begin() - ms, completion);
}

const sum = (rows) => rows.reduce((total, row) => total + row.count, 0);

/** `sent` are tenants. The completion of `dying` may have been counted or not. */
function faultsIn(snapshot, sent, dying) {
  const isRight = (count, matches) => {
    const least = sent.filter(matches).length;
    return count === least || (count === least + 1 && matches(dying));
  };
  const { evicted, dropped } = snapshot.health();
  const checks = {
    lifetimes: isRight(sum(snapshot.series()) + evicted, Boolean),
    history: isRight(snapshot.stats('24h').count, Boolean),
    dropped: dropped === 0,
  };
  for (const tenant of new Set([...sent, dying])) {
    const { count, partial } = snapshot.stats('24h', { labels: { tenant } });
    const most = [...sent, dying].filter((each) => each === tenant).length;
    checks[tenant] = partial ? count <= most : isRight(count, (each) => each === tenant);
    const lifetime = sum(snapshot.series().filter(({ labels }) => labels.tenant === tenant));
    checks[`${tenant}'s lifetime`] = lifetime <= most;
  }
  return Object.keys(checks).filter((name) => !checks[name]);
}

/** The successor brings two more tenants, so that all that the dead writer left is evicted. */
function observe(handle, now, before, dying) {
  const include = ['series', 'stats:24h'];
  const faults = faultsIn(observeTally(handle, now).snapshot({ include }), before, dying);
  const clock = manualClock(now);
  tallyState(attachTally(handle, { clock })).owners.freeFamily(threadId);
  const successor = attachTally(handle, { clock });
  const sent = [...before];
  for (const wait of [SECOND, 2 * HOUR, 2 * MINUTE]) {
    clock.now += wait;
    for (let round = 0; round < 6; round++, clock.now += SECOND) {
      for (const tenant of wait === SECOND ? [dying] : ['x', 'y']) {
        serve(successor, tenant, '/');
        sent.push(tenant);
      }
    }
    faults.push(
      ...faultsIn(successor.snapshot({ include }), sent, dying).map((name) => `later ${name}`),
    );
  }
  const left = successor.series().filter(({ labels }) => !/^(x|y|\(other\))$/.test(labels.tenant));
  return left.length > 0 ? [...faults, 'never evicted'] : faults;
}

function* calls() {
  const clock = manualClock(HOUR);
  const options = { clock, maxThreads: 1, maxSeries: 5, maxLabelValues: 2, exactWindow: 500 };
  const first = createTally({ ...options, labels: ['tenant'] });
  const sent = ['a', 'a', 'a', 'b'];
  for (const [at, tenant] of sent.entries()) {
    serve(first, tenant, at === 0 ? '/own' : '/', 4 ** at);
    clock.now += 2 * MINUTE;
  }
  const handle = first.share();
  journal.on = true;
  const tally = attachTally(handle, { clock });
  journal.on = false;
  const buffers = [handle.control, handle.shards[0]];
  for (const [wait, tenant, route] of STORY) {
    clock.now += wait;
    journal.on = true;
    const steps = recordSteps(() => serve(tally, tenant, route));
    journal.on = false;
    const saved = buffers.map((buffer) => new Uint8Array(buffer).slice());
    function stopAfter(some) {
      buffers.forEach((buffer, index) => {
        new Uint8Array(buffer).fill(0, saved[index].length).set(saved[index]);
      });
      applySteps(some);
    }
    yield { steps, stopAfter, tally, look: () => observe(handle, clock.now, sent, tenant) };
    stopAfter(steps);
    sent.push(tenant);
  }
}

/** Of a run of bytes in a text, which nothing leads to yet, only the first and last are stops. */
const isWithinText = (steps, at) =>
  [-1, 0, 1].every((step) => steps[at + step]?.array.BYTES_PER_ELEMENT === 1);

function faultsOf(reorder) {
  const faults = [];
  for (const { steps: inOrder, stopAfter, look } of calls()) {
    const steps = reorder(inOrder);
    for (let stop = 0; stop < steps.length; stop++) {
      if (isWithinText(steps, stop)) continue;
      stopAfter(steps.slice(0, stop + 1));
      try {
        faults.push(...look().map((name) => `step ${stop}: ${name}`));
      } catch (error) {
        faults.push(`step ${stop}: ${error}`);
      }
      if (faults.length > 0) return faults;
    }
  }
  return faults;
}

test('the story evicts, reuses a slot and brings a tenant back', () => {
  const last = [...calls()].at(-1).tally;
  expect(last.series().map(({ labels, count }) => [labels.tenant, count])).toEqual([
    ['a', 5],
    ['b', 8],
  ]);
  expect(last.health().evicted).toBe(5);
  expect(tallyState(last).reader.registry.series.length).toBe(4);
});

test('a writer may die at any step of it', () => {
  expect(faultsOf((steps) => steps)).toEqual([]);
});

test('a slot that is reused without being cleared first is caught', () => {
  const clears = ({ array, before, after }) =>
    array.BYTES_PER_ELEMENT === 4 && before !== 0 && after === 0;
  const clearLast = (steps) =>
    steps.filter(clears).length > 12
      ? [...steps.filter((step) => !clears(step)), ...steps.filter(clears)]
      : steps;
  expect(faultsOf(clearLast).join()).toMatch(/lifetime|history/);
});
