// Stops the writer after each single step in shared memory, and runs a reader and a successor there.
// key-death.test.ts does the same for the key tables.
import { isDeepStrictEqual } from 'node:util';
import { threadId } from 'node:worker_threads';
import { expect, test, vi } from 'vitest';
import { HOUR, MINUTE, manualClock, SECOND } from '../../../../test/support/clock.js';
import { applySteps, journalledAtomics, recordSteps } from '../../../../test/support/journal.js';
import { attachTally, createTally } from '../index.ts';
import { lifetimesIn } from '../query/reads.ts';
import { readerOf } from '../query/snapshot.ts';
import { observeTally, tallyState } from '../tally-state.ts';
import { HEADER } from './layout.ts';

const journal = vi.hoisted(() => ({ on: false }));
vi.stubGlobal('Atomics', journalledAtomics);
vi.mock('./views.ts', async (original) => {
  const { journalledViews } = await import('../../../../test/support/journal.js');
  return journalledViews(await original(), journal);
});

function serve(tally, ms, completion) {
  tally.end(tally.begin() - ms, { method: 'GET', route: '/', status: 200, ...completion });
}

function listPending(tally, routes) {
  const { reader } = tallyState(tally);
  tally.begin();
  reader.shards.used()[0].pending.write(routes.map((route) => ['GET', route, 1, 0]));
}

const changes = (steps, word) =>
  steps.some(({ array, index }) => Number(index) === word && array.length > 64);
const turnsPage = (steps) => changes(steps, HEADER.words.logPages);
const takesPage = (steps) => changes(steps, HEADER.words.arenaEnd);

/** `waits` come between earlier completions. With `when`, the call is repeated until that holds. */
const CALLS = {
  'adds in the same millisecond': { wait: 0, call: (tally) => tally.add(5) },
  'rolls all four rings': { wait: HOUR - 1, call: (tally) => tally.add(2 ** 32) },
  'registers a series': { completion: { method: 'PUT', route: '/new', labels: { tenant: 'a' } } },
  'registers (other)': { maxSeries: 1, completion: { route: '/new' } },
  'takes a chunk of bins': { ms: 900 },
  'seals its first second': { wait: SECOND },
  'seals a later second': { waits: [SECOND], wait: SECOND },
  'rolls up a minute': { waits: [SECOND, SECOND], wait: 71 * SECOND },
  'rolls up an hour': { waits: [SECOND, 2 * MINUTE, 2 * MINUTE], wait: 63 * MINUTE },
  'retires an hour': { waits: [2 * HOUR, 2 * HOUR, 2 * HOUR, 2 * HOUR], wait: 18 * HOUR },
  'links a new page': {
    waits: [SECOND],
    wait: SECOND,
    when: (steps) => turnsPage(steps) && takesPage(steps),
  },
  'reuses a page': { wait: SECOND, when: (steps) => turnsPage(steps) && !takesPage(steps) },
  'keeps its first exemplar': { completion: { traceId: 'first' } },
  'replaces an exemplar': { earlier: { traceId: 'earlier' }, completion: { traceId: 'later' } },
  'lists pending requests': {
    before(tally) {
      listPending(tally, ['/older']);
      listPending(tally, ['/old']);
    },
    call: (tally) => listPending(tally, ['/a', '/b']),
  },
};

/** Gives the steps of the call, and a function that puts memory back as it was before them. */
function prepare(scenario) {
  const { waits = [], wait = 1, ms = 5, maxSeries = 5, when = () => true } = scenario;
  const clock = manualClock(HOUR + 1);
  const options = { clock, maxSeries, maxThreads: 1, exactWindow: 500, labels: ['tenant'] };
  const first = createTally(options);
  for (const pause of [0, ...waits]) {
    clock.now += pause;
    for (const latency of [4, 5, 40]) serve(first, latency, scenario.earlier);
  }
  scenario.before?.(first);

  const handle = first.share();
  journal.on = true;
  const tally = attachTally(handle, { clock });
  const call = scenario.call ?? (() => serve(tally, ms, scenario.completion));
  let steps = [];
  do {
    applySteps(steps);
    clock.now += wait;
    steps = recordSteps(() => call(tally));
  } while (!when(steps));
  journal.on = false;

  const { now } = clock;
  const buffers = [handle.control, handle.shards[0]];
  const saved = buffers.map((buffer) => new Uint8Array(buffer).slice());
  function restore() {
    clock.now = now;
    buffers.forEach((buffer, index) => {
      new Uint8Array(buffer).fill(0, saved[index].length).set(saved[index]);
    });
  }
  return { clock, handle, steps, restore };
}

function figures(snapshot) {
  const counted = (window, step) => snapshot.timeline(window, step).map(({ count }) => count);
  const lifetimes = lifetimesIn(readerOf(snapshot, ['series']));
  return {
    counts: snapshot.counts(),
    bounds: snapshot.bounds('2h'),
    peak: snapshot.peak('1m'),
    series: lifetimes.map(({ name, buckets, exponential }) => [name, buckets, exponential.total()]),
    seconds: counted('1m', '1s'),
    minutes: counted('1h', '1m'),
    hours: counted('24h', '1h'),
    max: snapshot.stats('24h').latency.max,
    named: snapshot.health().series,
    dropped: snapshot.health().dropped,
    pending: snapshot.pending().map(({ route }) => route),
    // One that is being replaced is absent meanwhile.
    exemplar: lifetimes[0].exemplars.find(Boolean)?.traceId ?? 'earlier',
  };
}

const INCLUDE = { include: ['arrivals', 'series', 'stats'] };

const read = ({ clock, handle }) => ({
  reader: figures(observeTally(handle, clock.now).snapshot(INCLUDE)),
});

/** The successor goes on until all that the dead writer left has been rolled up. */
function readAndSucceed({ clock, handle }, { completion }) {
  const seen = read({ clock, handle });
  tallyState(attachTally(handle, { clock })).owners.freeFamily(threadId);
  const successor = attachTally(handle, { clock });
  for (const waits of [
    [0, SECOND],
    [71 * SECOND, SECOND, SECOND],
    [HOUR, 3 * MINUTE, 2 * MINUTE],
  ]) {
    for (const wait of waits) {
      clock.now += wait;
      serve(successor, 5, completion);
    }
    const name = `successor after ${waits[0]} ms`;
    seen[name] = { ...figures(successor.snapshot(INCLUDE)), inFlight: successor.inFlight() };
  }
  return seen;
}

/** Each figure must be what it is without the call, or what it is with it. Gives those that are not. */
function faultsOf(scenario, observe, reorder = (steps) => steps) {
  const world = prepare(scenario);
  function after(steps) {
    world.restore();
    applySteps(steps);
    return observe(world, scenario);
  }
  const outcomes = [after([]), after(world.steps)];
  expect(outcomes[0]).not.toEqual(outcomes[1]);

  const steps = reorder(world.steps);
  const faults = [];
  for (let stop = 1; stop < steps.length; stop++) {
    try {
      for (const [who, seen] of Object.entries(after(steps.slice(0, stop)))) {
        for (const [name, value] of Object.entries(seen)) {
          if (outcomes.some((outcome) => isDeepStrictEqual(outcome[who][name], value))) continue;
          faults.push(`${who}, step ${stop}: ${name}`);
        }
      }
    } catch (error) {
      faults.push(`step ${stop}: ${error}`);
    }
  }
  return faults;
}

test.each(Object.keys(CALLS))('a writer may die at any step while it %s', (name) => {
  expect(faultsOf(CALLS[name], readAndSucceed)).toEqual([]);
});

/** Moves each publish ahead of the plain writes that lead up to it. */
function publishFirst(steps) {
  const moved = [];
  let waiting = [];
  for (const step of steps) {
    if (step.atomic) {
      moved.push(step, ...waiting);
      waiting = [];
    } else waiting.push(step);
  }
  return [...moved, ...waiting];
}

test.each([
  ['rolls all four rings', /reader.*counts/],
  ['registers a series', /JSON/],
  ['seals a later second', /reader.*seconds/],
  ['replaces an exemplar', /reader.*exemplar/],
  ['lists pending requests', /pending|JSON/],
])('a publish moved before its write is caught where the writer %s', (name, fault) => {
  expect(faultsOf(CALLS[name], read, publishFirst).join('\n')).toMatch(fault);
});
