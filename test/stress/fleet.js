// Seeded schedules of a fleet under faults. Processes act one at a time, but any call to the store may
// be interrupted by another's action or by a fault, so a seed always replays the same interleaving.
//
// Rule 1: all that a running process has counted ends up in the total, once.
// Rule 2: a snapshot that is not `outdated` lacks nothing of which its process had a sign.
import assert from 'node:assert/strict';
import { createTally } from 'tallyring';
import { joinFleet, openFleet } from 'tallyring/fleet';
import { intercepted, memoryStore, restore } from '../fleet/memory-store.js';
import { HOUR, MINUTE, manualClock, SECOND } from '../support/clock.js';
import { seeded } from '../support/random.js';

const STEPS = 30;
const MAX_RUNNING = 4;
const WAITS = [300, SECOND, SECOND, 3 * SECOND, 50 * SECOND, 6 * MINUTE, 6 * MINUTE, 2 * HOUR];
/** Long enough to archive a process. */
const DAYS = 80 * HOUR;
const FORGOTTEN_AFTER = 96 * HOUR;
const LOSSES = ['rollback', 'wipe', 'damage', 'removal'];
const TALLY = { maxThreads: 1, maxSeries: 32, exactWindow: 100, buckets: [0.1] };

class Schedule {
  trace = [];
  clock = manualClock();
  store = memoryStore();
  processes = [];
  backups = [];
  /** The damaged records' names. */
  damaged = new Set();
  /** By log record: its writer, and how many requests it vouches for. */
  vouched = new Map();
  losses = 0;
  happened = new Set();
  /** The most that any process has shown without `outdated`. */
  shown = 0;
  depth = 0;
  calm = false;
  readsChecked = 0;

  constructor(seed) {
    const random = seeded(seed);
    this.random = random;
    this.faults = ['kill', 'close', 'cutOff', 'readOnly', 'flaky', ...LOSSES].filter(
      () => random.next() < 0.45,
    );
    this.waits = random.next() < 0.25 ? [...WAITS, ...Array(5).fill(DAYS)] : WAITS;
  }

  running = () => this.processes.filter(({ state }) => state === 'running');
  idle = () => this.running().filter(({ busy }) => !busy);

  connection(process) {
    const { random } = this;
    const interrupt = async () => {
      if (this.calm || this.depth > 1 || random.next() > 0.04) return;
      this.depth++;
      await this.step();
      this.depth--;
    };
    const check = (method, stage) => {
      const refused = process.link === 'readOnly' && method === 'create' && stage === 'request';
      const lost = process.link === 'flaky' && random.next() < 0.15;
      if (refused || lost || process.link === 'cutOff' || process.state === 'killed')
        throw new Error(`${stage} failed`);
    };
    return intercepted(this.store, async (method, call, [name, bytes]) => {
      await interrupt();
      check(method, 'request');
      if (method === 'create' && name.endsWith('.log') && !this.vouched.has(name)) {
        const { after, received } = JSON.parse(String(bytes).split('\n')[1]);
        if (after === undefined) this.vouched.set(name, [process, received / 2]);
      }
      const reply = await call();
      await interrupt();
      check(method, 'reply');
      return reply;
    });
  }

  async act(process, action) {
    process.busy = true;
    try {
      return await action();
    } finally {
      process.busy = false;
    }
  }

  async join() {
    const { clock } = this;
    const tally = createTally({ clock, ...TALLY });
    const route = `/${this.processes.length}`;
    const process = {
      tally,
      route,
      state: 'running',
      served: [],
      flushed: 0,
      flushedAt: clock.now,
      inDoubt: 0,
      forgiven: 0,
      seen: new Map(),
    };
    this.processes.push(process);
    const onError = (error) => {
      if (error instanceof TypeError || error instanceof RangeError) this.crash = error;
      // Two archives cannot be added up, and the process has said so.
      if (/has begun another/.test(error.message)) process.seen.clear();
    };
    const options = { store: this.connection(process), clock, onError };
    process.fleet = await this.act(process, () => joinFleet(tally, options));
    return process;
  }

  /** A request to the process's own route, and one to a route that all share. */
  serve({ tally, route, served }) {
    for (const each of [route, '/shared'])
      tally.end(tally.begin() - 5, { method: 'GET', route: each, status: 200 });
    served.push(this.clock.now);
  }

  async flush(process) {
    const { length } = process.served;
    process.failing = await this.act(process, () =>
      process.fleet.flush().then(
        () => false,
        () => true,
      ),
    );
    if (process.failing) process.inDoubt = length - process.flushed;
    else {
      // What it was sending is lost, and not doubled, if the archive no longer says whether it arrived.
      if (this.clock.now - process.flushedAt > FORGOTTEN_AFTER) process.forgiven += process.inDoubt;
      Object.assign(process, { flushed: length, flushedAt: this.clock.now, inDoubt: 0 });
    }
  }

  /** What the store's log records say, or would if they were undamaged. */
  storedCounts() {
    const counts = new Map();
    for (const name of this.store.records.keys()) {
      const [process, count] = this.vouched.get(name) ?? [];
      if (process) counts.set(process, Math.max(count, counts.get(process) ?? 0));
    }
    return counts;
  }

  async read(process) {
    const { losses, shown } = this;
    const stored = this.storedCounts();
    const include = ['counts', 'series'];
    const snapshot = await this.act(process, () =>
      process.fleet.snapshot({ include }).catch((error) => assert.match(error.message, / failed$/)),
    );
    if (!snapshot) return;
    const { total } = snapshot.counts();
    const counts = new Map(snapshot.series().map(({ route, count }) => [route, count]));
    const countOf = ({ route }) => counts.get(route) ?? 0;
    for (const each of this.processes)
      assert(countOf(each) <= each.served.length, `${each.route} is counted twice`);
    assert(
      total <= 2 * this.processes.reduce((sum, { served }) => sum + served.length, 0),
      'the total is too high',
    );

    const { outdated, reason } = snapshot.health();
    assert.equal(outdated, typeof reason === 'string');
    if (process.failing) assert(outdated, 'a process that cannot publish is not outdated');
    if (outdated) return;
    this.readsChecked++;
    for (const [route, count] of process.seen)
      assert((counts.get(route) ?? 0) >= count, `${route} has fallen from ${count}`);
    process.seen = counts;
    assert(
      countOf(process) >= process.flushed - process.forgiven,
      'a process lacks what it has published',
    );
    if (this.losses === 0)
      assert(total >= shown, 'the total is below what another process has shown');
    this.shown = Math.max(this.shown, total);
    // Removing a record is how an operator accepts its loss.
    if (this.losses > losses || this.happened.has('removal')) return;
    for (const [each, count] of stored)
      assert(countOf(each) >= count, `${each.route} lacks stored counts`);
  }

  /** The rules hold through days of silence, and through losses, but not through both at once. */
  async wait(ms) {
    const mustPublish = ms === DAYS && this.faults.some((fault) => LOSSES.includes(fault));
    for (let half = 0; half < 2; half++) {
      this.clock.now += ms / 2;
      if (mustPublish) this.backups = [];
      for (const process of mustPublish ? this.running() : []) {
        process.link = undefined;
        await this.flush(process);
      }
    }
  }

  lose(kind) {
    const {
      random,
      store: { records },
    } = this;
    const name = random.pick([...records.keys()]);
    if (kind === 'wipe') records.clear();
    else if (kind === 'rollback') restore(records, random.pick(this.backups) ?? []);
    else if (kind === 'removal') records.delete(name);
    else if (name) {
      records.set(name, records.get(name).slice(0, -5));
      this.damaged.add(name);
    }
    this.losses++;
  }

  async step() {
    const { random } = this;
    const process = random.pick(this.idle());
    const usual = [
      'flush',
      'flush',
      'flush',
      'flush',
      'wait',
      'wait',
      'wait',
      'read',
      'join',
      'backup',
      'reconnect',
    ];
    let action =
      random.next() < 0.2 && this.faults.length > 0 ? random.pick(this.faults) : random.pick(usual);
    if (!process && !LOSSES.includes(action)) action = 'join';
    this.trace.push(
      `${' '.repeat(this.depth)}${action} ${process?.route} at ${this.clock.now - manualClock().now}`,
    );
    this.happened.add(action);
    if (action === 'flush') {
      this.serve(process);
      await this.flush(process);
    } else if (action === 'wait') {
      // Those that do not flush meanwhile are paused, but may still serve.
      if (random.next() < 0.3) this.serve(process);
      await this.wait(random.pick(this.depth > 0 ? WAITS : this.waits));
    } else if (action === 'read') await this.read(process);
    else if (action === 'join') {
      if (this.running().length < MAX_RUNNING) await this.join();
    } else if (action === 'backup') this.backups.push(new Map(this.store.records));
    else if (action === 'kill') random.pick(this.running()).state = 'killed';
    else if (action === 'close') {
      process.state = 'closed';
      await process.fleet.close();
    } else if (LOSSES.includes(action)) this.lose(action);
    else process.link = action;
  }

  /** The faults end, an operator removes what is damaged, and traffic goes on for a few seconds. */
  async recover() {
    this.calm = true;
    this.trace.push('recover');
    for (const name of this.damaged)
      if (!this.store.records.get(name)?.endsWith('\n') && this.store.records.delete(name))
        this.happened.add('removal');
    for (const process of this.running()) process.link = undefined;
    // Readers try a damaged name again after a minute.
    if (this.damaged.size > 0) this.clock.now += MINUTE;
    // A newcomer first: it compacts whoever looks dead.
    await this.join();
    const witness = this.random.pick(this.running());
    for (let round = 0; round < 2; round++) {
      // It may find only now that a dead member's records were lost, and wait for that one.
      if (round === 1) await this.read(witness);
      this.clock.now += 3 * SECOND;
      for (const process of this.running()) {
        this.serve(process);
        await this.flush(process);
      }
    }
    return witness;
  }

  async checkEnd(witness) {
    const reader = await openFleet({ store: this.store, clock: this.clock, onError() {} });
    const spoilt = this.happened.has('damage') || this.happened.has('removal');
    for (const fleet of [reader, witness.fleet]) {
      const snapshot = await fleet.snapshot({ include: ['counts', 'series', 'stats'] });
      const counts = new Map(snapshot.series().map(({ route, count }) => [route, count]));
      // After a loss, a dead member may be known to have counted more than anybody has kept.
      assert.match(snapshot.health().reason ?? '', this.losses > 0 ? /^$| lacks \d+ of / : /^$/);
      for (const { route, state, served, flushed, forgiven } of this.processes) {
        const count = counts.get(route) ?? 0;
        const owed = state === 'running' ? served.length : this.losses > 0 ? 0 : flushed;
        assert(
          count >= owed - forgiven && count <= served.length,
          `${route} has ${count} of ${served.length}`,
        );
        const from = Math.floor(snapshot.time / HOUR) * HOUR - 23 * HOUR;
        const today = served.filter((time) => time >= from).length;
        const inWindow = snapshot.stats('24h', { route }).count;
        assert(inWindow <= today, `${route} is twice in the day's window`);
        if (state === 'running' && !spoilt)
          assert.equal(inWindow, today, `${route} is short in the day's window`);
      }
      const own = [...counts].reduce(
        (sum, [route, count]) => sum + (route === '/shared' ? 0 : count),
        0,
      );
      const totals = [snapshot.counts().total, counts.get('/shared')];
      if (this.losses === 0) assert.deepEqual(totals, [2 * own, own]);
      else assert(totals[0] >= own + totals[1], 'the total is below its series');
    }
    if (this.crash) throw this.crash;
  }

  async run() {
    try {
      for (let step = 0; step < STEPS; step++) await this.step();
      await this.checkEnd(await this.recover());
    } finally {
      this.calm = true;
      for (const process of this.processes) {
        process.state = 'killed';
        await process.fleet?.close();
        process.tally.close();
      }
    }
  }
}

/** Runs the schedules numbered from `first`. An error names the number that replays it. */
export async function simulateFleets({ first, schedules }) {
  // Members publish only when the schedule says so, and a call that it holds never times out.
  const { setInterval, setTimeout } = globalThis;
  const never = () => ({ unref() {} });
  Object.assign(globalThis, { setInterval: never, setTimeout: never });
  let [losses, reads] = [0, 0];
  try {
    for (let number = first; number < first + schedules; number++) {
      const schedule = new Schedule(number);
      await schedule.run().catch((cause) => {
        throw new Error(`Schedule ${number}: ${cause.message}\n${schedule.trace.join('\n')}`, {
          cause,
        });
      });
      losses += schedule.losses;
      reads += schedule.readsChecked;
    }
  } finally {
    Object.assign(globalThis, { setInterval, setTimeout });
  }
  return `${schedules} schedules, ${losses} losses in the store, ${reads} reads checked`;
}
