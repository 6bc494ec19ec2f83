// Spoils the stored samples at random, and reads it as a member would.
import assert from 'node:assert/strict';
import { crc32 } from 'node:zlib';
import { createTally } from 'tallyring';
import { joinFleet } from 'tallyring/fleet';
import { memoryStore } from '../fleet/memory-store.js';
import { readSample, SAMPLE_TIME, SAMPLE_TOTAL } from '../fleet/sample.js';
import { DAY } from '../support/clock.js';
import { seeded } from '../support/random.js';

const MAX_GROWTH = 200e6;
const ODD_NUMBERS = [-1, 0, 0.5, 2 ** 31, 2 ** 32, 2 ** 53 - 1, -(2 ** 53), 1e99, 1e308, 1e-320];
const ODD_VALUES = [...ODD_NUMBERS, null, true, '', 'x'.repeat(300), '__proto__', [], {}, [[[]]]];

function spoilText(text, random) {
  const [at, to] = [random.int(0, text.length), random.int(0, text.length)];
  return random.pick([
    text.slice(0, at),
    text.slice(0, at) + text.slice(to),
    text.slice(0, at) + String.fromCharCode(random.int(0, 255)) + text.slice(at + 1),
    text.slice(0, at) + '['.repeat(100_000) + text.slice(at),
  ]);
}

function spoilValue(value, random) {
  const keys = Object.keys(typeof value === 'object' ? (value ?? {}) : {});
  if (keys.length === 0 || random.next() < 0.05) {
    return random.pick(typeof value === 'number' && random.next() < 0.7 ? ODD_NUMBERS : ODD_VALUES);
  }
  const key = random.pick(keys);
  value[key] = spoilValue(value[key], random);
  return value;
}

/** With a right checksum, as a faulty writer would leave it, so that the damage gets further. */
function spoilContent(text, random) {
  const [envelope, ...lines] = text.trimEnd().split('\n').map(JSON.parse);
  const at = random.int(0, lines.length - 1);
  lines[at] = spoilValue(lines[at], random);
  const body = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  return `${JSON.stringify({ ...envelope, crc32: crc32(body) })}\n${body}`;
}

function askEverything(snapshot) {
  const answers = [snapshot.counts(), snapshot.bounds('60h'), snapshot.history('1h', '1m')];
  answers.push(snapshot.peak('1h'), snapshot.series(), snapshot.health(), snapshot.inFlight());
  answers.push(snapshot.stats('24h'), snapshot.timeline('1h', '1m'), snapshot.pending());
  for (const w of ['1m', '1h'])
    answers.push(snapshot.stats(w), snapshot.routes(w), snapshot.top(w));
  JSON.stringify(answers, (name, value) => {
    assert(typeof value !== 'number' || Number.isFinite(value), `${name} is ${value}`);
    return value;
  });
}

export async function mutateStoredRecords({ seed, rounds }) {
  const random = seeded(seed);
  const samples = [readSample(1), readSample(2), readSample(3)];
  const before = process.memoryUsage.rss();
  let refused = 0;
  for (let round = 0; round < rounds; round++) {
    const sample = random.pick(samples);
    const records = new Map(sample);
    const name = random.pick([...sample.keys()]);
    // Format 3 is trusted if its checksum is right.
    const spoil =
      sample === samples[2] ? spoilText : random.pick([spoilText, spoilContent, spoilContent]);
    const spoilt = spoil(sample.get(name), random);
    records.set(name, spoilt);

    // Later on, the member that joins also compacts what it has read.
    const now = SAMPLE_TIME + random.pick([0, 600_000, 4 * DAY]);
    const tally = createTally({ clock: () => now, maxThreads: 1, maxSeries: 8 });
    const errors = [];
    const options = {
      store: memoryStore(records),
      clock: () => now,
      onError: (e) => errors.push(e),
    };
    const fleet = await joinFleet(tally, options);
    const snapshot = await fleet.snapshot();
    askEverything(snapshot);
    await fleet.close();

    const context = `round ${round}, ${name}: ${errors.map(({ stack }) => stack).join('\n')}`;
    const skipped = errors.filter(({ message }) =>
      message.startsWith(`Skipped "${name.replace(/^(states|blocks)\//, '')}"`),
    );
    // A valid head that claims more than the rows hold looks like a record that has gone.
    const gaps = errors.filter(({ message }) => / missing from | lacks windows /.test(message));
    assert.equal(skipped.length + gaps.length, errors.length, context);
    if (skipped.length > 0) {
      // It is left in place, unless other records hold all that it counted.
      if (records.get(name) !== spoilt)
        assert.equal(snapshot.counts().total, SAMPLE_TOTAL, context);
      refused++;
    }
    if (spoil === spoilText && !snapshot.health().outdated)
      assert.equal(snapshot.counts().total, SAMPLE_TOTAL, context);
    assert(process.memoryUsage.rss() - before < MAX_GROWTH, `memory grew by ${context}`);
  }
  return `${rounds} mutations, ${refused} refused by name, the rest still valid`;
}
