// Seeded schedules of a fleet under faults. Processes act one at a time, but any call to the store may
// be interrupted by another's action or by a fault, so a seed always replays the same interleaving.
//
// Rule 1: all that a running process has counted ends up in the total, once.
// Rule 2: a snapshot that is not `outdated` lacks nothing of which its process had a sign.
// Rule 3: no exported counter falls, or gains anything but real traffic.
import assert from 'node:assert/strict';
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { createTally } from 'tallyring';
import { joinFleet, openFleet } from 'tallyring/fleet';
import { createLimiter } from 'tallyring/limit';
import { metricsHandler } from 'tallyring/prometheus';
import { threadTicker } from '../../dist/core/loop/ticker.js';
import { tallyState } from '../../dist/core/tally-state.js';
import { Increases, readCounters } from '../fleet/counters.js';
import { addsRecords, headOf, intercepted, memoryStore, restore } from '../fleet/memory-store.js';
import { HOUR, MINUTE, manualClock, SECOND } from '../support/clock.js';
import { seeded } from '../support/random.js';

const STEPS = 40;
const MAX_RUNNING = 4;
const WAITS = [300, SECOND, 3 * SECOND, 50 * SECOND, 6 * MINUTE, 11 * MINUTE, 2 * HOUR, 2 * HOUR];
/** Long enough for the archive to drop a tombstone. */
const DAYS = 80 * HOUR;
const FORGOTTEN_AFTER = 72 * HOUR;
const LOSSES = ['rollback', 'wipe', 'damage', 'removal'];
const TALLY = {
  maxThreads: 1,
  exactWindow: 100,
  buckets: [0.1],
  labels: ['tenant'],
  maxLabelValues: 2,
};

function countsByRoute(snapshot) {
  const counts = new Map();
  for (const { route, count } of snapshot.series())
    counts.set(route, (counts.get(route) ?? 0) + count);
  return counts;
}

class Schedule {
  trace = [];
  clock = manualClock();
  store = memoryStore();
  processes = [];
  backups = [];
  /** The damaged records' names. */
  damaged = new Set();
  /** By exported counter: the traffic that the tallies have counted in it. */
  traffic = new Increases();
  /** The names of the blocks that hold what the archive has of each member. */
  rowsOfTombstones = new Set();
  /** By number: the blocks of the first archive that had it. */
  archives = [];
  losses = 0;
  happened = new Set();
  /** The most that any process has shown without `outdated`. */
  shown = 0;
  depth = 0;
  calm = false;
  readsChecked = 0;
  /** How many series have left the fleet. */
  departures = 0;

  constructor(seed) {
    const random = seeded(seed);
    this.random = random;
    this.faults = ['kill', 'close', 'cutOff', 'readOnly', 'flaky', ...LOSSES].filter(
      () => random.next() < 0.45,
    );
    // With little room, the series of processes that have ended leave the archive.
    this.isTight = random.next() < 0.4;
    this.limiter = createLimiter({ limit: 1, window: '1m', maxKeys: 1, clock: this.clock });
    this.waits = random.next() < 0.25 ? [...WAITS, ...Array(5).fill(DAYS)] : WAITS;
  }

  running = () => this.processes.filter(({ state }) => state === 'running');
  idle = () => this.running().filter(({ fleet, busy }) => fleet && !busy);

  connection(process) {
    const { random } = this;
    const interrupt = async () => {
      if (this.calm || !process.busy || this.depth > 1 || random.next() > 0.04) return;
      process.held++;
      this.depth++;
      // Thrown from here, a broken rule would pass for a failure of the store.
      await this.step().catch((error) => {
        this.crash ??= error;
      });
      this.depth--;
      process.held--;
    };
    const check = (stage, isWrite) => {
      const refused = process.link === 'readOnly' && isWrite;
      const lost = process.link === 'flaky' && random.next() < 0.15;
      if (refused || lost || process.link === 'cutOff' || process.state === 'killed')
        throw new Error(`${stage} failed`);
    };
    return intercepted(this.store, async (method, call, args) => {
      await interrupt();
      check('request', addsRecords(method, args));
      const reply = await call();
      if (method === 'write') this.noteStates(process, args[0], reply);
      if (
        method === 'get' &&
        args[1].some((name, at) => !reply[at] && this.rowsOfTombstones.has(name))
      )
        this.hasLostArchivedRows = true;
      await interrupt();
      check('reply', false);
      return reply;
    });
  }

  /** A process's first write is of its own state. A compaction removes that once it takes it to have ended. */
  noteStates(writer, { states = [] }, { found }) {
    for (const { name, seq, text } of states) {
      if (text && name !== 'archive' && name !== 'turn' && seq < 1e6) writer.id ??= name;
      if (name !== 'archive' || !text || !(found[0] < seq)) continue;
      const { number, base } = headOf(text);
      // A tolerated case: after a loss, two archives have grown apart. They cannot be added up.
      this.archives[number] ??= String(base);
      if (this.archives[number] !== String(base)) this.hasLostArchivedRows = true;
      const rows = base.map((block) => this.store.records.get(`blocks/${block}`));
      for (const process of this.running()) {
        const ended = new RegExp(`"${process.id}",.*"ended"`);
        if (rows.some((block) => ended.test(block))) this.archivedAlive = true;
      }
      for (const [, names] of rows.join('').matchAll(/"base":(\[.*?\])/g))
        for (const block of JSON.parse(names)) this.rowsOfTombstones.add(block);
      this.noteDepartures(rows.join(''));
    }
  }

  /** Scrapes here may be hours apart, and so miss a series' absence. */
  noteDepartures(archive) {
    for (const [, key] of archive.matchAll(/"left",(".*"),null]/g)) {
      const [method, status, route, tenant = ''] = JSON.parse(key).split(/ (?:tenant=)?/);
      const series = { method, route, status: Number(status), labels: { tenant } };
      for (const { seen } of this.processes) seen.noteLeft(JSON.stringify(series));
    }
  }

  /** A tolerated case: the store has lost records, and has archived a process that counted on. */
  mayLackSeries = () => (this.archivedAlive || this.hasLostArchivedRows) && this.losses > 0;

  async act(process, action) {
    process.busy = true;
    try {
      return await action();
    } finally {
      // One of two calls at once may have failed, while the other is still held up by a step.
      while (process.held > 0) await new Promise(setImmediate);
      process.busy = false;
    }
  }

  async join() {
    const { clock } = this;
    const tally = createTally({ clock, ...TALLY, maxSeries: this.isTight ? 6 : 200 });
    // The real event loop's figures would make blocks that a replay lacks.
    tallyState(tally).monitor().stop();
    const route = `/${this.processes.length}`;
    const process = {
      tally,
      route,
      state: 'running',
      held: 0,
      served: [],
      flushed: 0,
      flushedAt: clock.now,
      inDoubt: 0,
      forgiven: 0,
      seen: new Increases(),
      own: new Increases(),
    };
    this.processes.push(process);
    const onError = (error) => {
      if (error instanceof TypeError || error instanceof RangeError) this.crash = error;
      // The archive that has won lacks some requests, and the process has said so.
      if (/has begun another/.test(error.message)) process.seen = new Increases();
    };
    const options = { store: this.connection(process), clock, onError };
    process.fleet = await this.act(process, () => joinFleet(tally, options));
    // All share one limiter, which must count once.
    metricsHandler(process.fleet, { limiters: { api: this.limiter } });
    return process;
  }

  /** A request to the process's own route, and one to a route that all share. Tenants change every hour. */
  serve({ tally, route, served, own }) {
    const { random, clock } = this;
    const labels = { tenant: `t${Math.floor(clock.now / HOUR) + random.int(0, 1)}` };
    const shared = { route: '/shared', status: random.pick([200, 500]), labels };
    for (const each of [{ route, status: 200 }, shared]) {
      tally.end(tally.begin() - 5, { method: 'GET', ...each });
      this.traffic.addAll(own.scrape(readCounters(tally.snapshot({ include: ['series'] }))));
    }
    this.limiter.take('client');
    served.push(clock.now);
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

  /** How many requests to their own routes the store's states say that processes have served. */
  storedCounts() {
    const counts = new Map();
    for (const [name, text] of this.store.records) {
      const isWhole = name.startsWith('states/') && text.endsWith('\n');
      const process = isWhole && this.processes.find(({ route }) => text.includes(` ${route}"`));
      const { base, counters } = process ? headOf(text) : {};
      if (base?.every((block) => this.store.records.has(`blocks/${block}`)))
        counts.set(process, counters.received / 2);
    }
    return counts;
  }

  served = () => this.processes.reduce((sum, { served }) => sum + served.length, 0);

  /** Rule 3, for what the process would export. A series that has left may return with a later start. */
  checkCounters(process, snapshot) {
    const { seen } = process;
    const counters = readCounters(snapshot);
    if (this.mayLackSeries()) seen.keepOnlyTotals(counters);
    seen.scrape(counters, { mayLeave: this.isTight });
    for (const [name, increase] of seen.sums) {
      const traffic = name.startsWith('limiter')
        ? this.served()
        : (this.traffic.sums.get(name) ?? 0);
      assert(increase <= traffic, `${name} has risen by ${increase} for ${traffic}`);
    }
    this.departures = Math.max(this.departures, seen.departures);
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
    const counts = countsByRoute(snapshot);
    const countOf = ({ route }) => counts.get(route) ?? 0;
    for (const each of this.processes)
      assert(countOf(each) <= each.served.length, `${each.route} is counted twice`);
    assert(total <= 2 * this.served(), 'the total is too high');

    const { outdated, reason } = snapshot.health();
    assert.equal(outdated, typeof reason === 'string');
    if (process.failing) assert(outdated, 'a process that cannot publish is not outdated');
    if (outdated) return;
    this.readsChecked++;
    this.checkCounters(process, snapshot);
    if (this.losses === 0)
      assert(total >= shown, 'the total is below what another process has shown');
    this.shown = Math.max(this.shown, total);
    const published = process.flushed - process.forgiven;
    assert(total >= 2 * published, 'a process lacks what it has published');
    // Removing a record is how an operator accepts its loss.
    if (this.losses > losses || this.happened.has('removal')) return;
    if (this.isTight || this.mayLackSeries()) return;
    assert(countOf(process) >= published, 'a process lacks its own series');
    // The read may have put back a later state whose rows had gone before they were fetched.
    for (const each of this.storedCounts().keys())
      assert(
        countOf(each) >= (stored.get(each) ?? 0) - each.forgiven,
        `${each.route} lacks stored counts`,
      );
  }

  /** The rules hold through days of silence, and through losses, but not through both at once. */
  async wait(ms) {
    const mustPublish = ms === DAYS && this.faults.some((fault) => LOSSES.includes(fault));
    for (let half = 0; half < 2; half++) {
      this.clock.now += ms / 2;
      if (mustPublish) this.backups = [];
      this.calm = mustPublish;
      for (const process of mustPublish ? this.running() : []) {
        process.link = undefined;
        await this.flush(process);
      }
      this.calm = false;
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
      await this.act(process, process.fleet.close);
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
    const { records } = this.store;
    const archive = records.has('states/archive') ? headOf(records.get('states/archive')).base : [];
    if (this.happened.has('removal') && archive.some((name) => !records.has(`blocks/${name}`)))
      records.delete('states/archive');
    for (const process of this.running()) process.link = undefined;
    // A newcomer first: it compacts whoever looks dead.
    await this.join();
    const witness = this.random.pick(this.running());
    for (let round = 0; round < 4; round++) {
      // It may find only now that a dead member's records were lost, and wait for that one.
      if (round >= 2) await this.read(witness);
      // Members look for another archive once a minute, and for any one record at each turn. A backup
      // from before a wipe has blocks of the names that they require, so that too takes the minute's check.
      const isHidden =
        records.has('states/archive') ||
        ['wipe', 'rollback'].every((each) => this.happened.has(each));
      const wait = this.happened.has('removal') ? 10 * MINUTE : isHidden && MINUTE;
      this.clock.now += (round < 3 && wait) || 3 * SECOND;
      for (const process of this.running()) {
        this.serve(process);
        await this.flush(process);
        assert(!process.failing, `${process.route} still cannot publish`);
      }
    }
    return witness;
  }

  async checkEnd(witness) {
    const reader = await openFleet({ store: this.store, clock: this.clock, onError() {} });
    const spoilt = this.happened.has('damage') || this.happened.has('removal');
    for (const fleet of [reader, witness.fleet]) {
      const snapshot = await fleet.snapshot({ include: ['counts', 'series', 'stats'] });
      const counts = countsByRoute(snapshot);
      assert.equal(snapshot.health().reason, undefined);
      let owedByAll = 0;
      for (const { route, state, served, flushed, forgiven } of this.processes) {
        const count = counts.get(route) ?? 0;
        const owed =
          (state === 'running' ? served.length : this.losses > 0 ? 0 : flushed) - forgiven;
        owedByAll += Math.max(0, owed);
        // A series may leave, or lose its rows with a record. Its counts stay in the totals.
        const isKept = !this.isTight && !spoilt && !this.mayLackSeries();
        assert(
          (count >= owed || !isKept) && count <= served.length,
          `${route} has ${count} of ${served.length}`,
        );
        const from = Math.floor(snapshot.time / HOUR) * HOUR - 23 * HOUR;
        const today = served.filter((time) => time >= from).length;
        const inWindow = snapshot.stats('24h', { route });
        assert(inWindow.count <= today, `${route} is twice in the day's window`);
        if (state === 'running' && !(this.isTight && inWindow.partial))
          assert.equal(inWindow.count, today, `${route} is short in the day's window`);
      }
      const { total } = snapshot.counts();
      const completed = snapshot
        .series()
        .reduce((sum, { count }) => sum + count, snapshot.health().evicted);
      assert.equal(completed, total, 'series() and evicted do not add up');
      assert(total >= 2 * owedByAll && total <= 2 * this.served(), `the total is ${total}`);
      const decisions = [...readCounters(snapshot)].filter(([name]) => name.startsWith('limiter'));
      const decided = decisions.reduce((sum, [, { value }]) => sum + value, 0);
      assert.equal(decided, this.served(), "the limiter's decisions");
    }
  }

  async run() {
    try {
      for (let step = 0; step < STEPS && !this.crash; step++) await this.step();
      if (!this.crash) await this.checkEnd(await this.recover());
      if (this.crash) throw this.crash;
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
  // Nor does real time cut any work short, which would keep a seed from replaying.
  const realNow = performance.now();
  performance.now = () => realNow;
  const [ticker, { randomBytes }] = [threadTicker(), crypto];
  let [losses, reads, evictions, departures] = [0, 0, 0, 0];
  try {
    for (let number = first; number < first + schedules; number++) {
      const schedule = new Schedule(number);
      // Every fourth has a busy loop. The archive's random names decide ties, so they are seeded too.
      Object.defineProperty(ticker, 'lag', { get: () => (number % 4 === 0 ? 300 : 0), set() {} });
      const names = seeded(-number);
      crypto.randomBytes = (length) => Buffer.from(Array.from({ length }, () => names.int(0, 255)));
      syncBuiltinESMExports();
      await schedule.run().catch((cause) => {
        throw new Error(`Schedule ${number}: ${cause.message}\n${schedule.trace.join('\n')}`, {
          cause,
        });
      });
      losses += schedule.losses;
      reads += schedule.readsChecked;
      departures += schedule.departures;
      for (const { own } of schedule.processes) evictions += own.departures;
    }
  } finally {
    Object.assign(globalThis, { setInterval, setTimeout });
    delete performance.now;
    Object.defineProperty(ticker, 'lag', { value: 0, writable: true });
    Object.assign(crypto, { randomBytes });
    syncBuiltinESMExports();
  }
  return `${schedules} schedules, ${losses} losses in the store, ${reads} reads checked, ${evictions} evictions, ${departures} series seen to leave`;
}
