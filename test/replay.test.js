import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';

function replay(text, name = 'trace.csv') {
  const folder = mkdtempSync(join(tmpdir(), 'tallyring-replay-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), text);
  return spawnSync(process.execPath, ['scripts/replay.js', join(folder, name)], {
    encoding: 'utf8',
  });
}

test.each([
  'time,size\n2026-01-01 10:00:00.0009,1\n2026-01-01 10:00:00.999,1\n2026-01-01 10:00:01,1\n',
  '\ufeffLog\r\n\r\nid;time\r\n3;"2026-01-01T11:00:01+01:00"\r\n1; 2026-01-01T10:00:00Z\r\n2;2026-01-01T10:00:00.999Z',
  '1767261600000\n1767261600999\n1767261601000\n',
])('%j replays as the same three arrivals', (csv) => {
  expect(replay(csv)).toMatchObject({
    status: 0,
    stdout: '3 arrivals, 9 readings, 0 wrong\nbusiest second 2, busiest minute 3\n',
  });
});

const FORMS = /neither form .* common or combined format, or CSV with .* JSON lines/;

const LOG = `::1 - - [01/Jan/2026:10:00:01 +0000] "GET /a,b;c HTTP/1.1" 200 5 "-" "Bot (a, \\"b\\")"
10.0.0.1 - ann lee [01/Jan/2026:11:00:00 +0100] "GET /[02/Jan/2026:10:00:00 +0000] HTTP/1.0" 404 -

shop:443 10.0.0.2 - - [01/Jan/2026:02:00:00 -0800] "-" 400 0 "-" "-"
`;

test.each([
  ['access.log', LOG, ''],
  ['access.log.2.gz', gzipSync(LOG), ''],
  ['empty-user.log', LOG.replace(/\S+ \[/, '"" ['), ''],
  ['mixed.log', `starting\r\n${LOG}10.0.0.3 - - [01/Jan/20`, 'skipped: 2, from line 1'],
])('%s is read with its lines out of order', (name, text, note) => {
  expect(replay(text, name)).toMatchObject({
    status: 0,
    stdout: '3 arrivals, 9 readings, 0 wrong\nbusiest second 2, busiest minute 3\n',
    stderr: note && expect.stringContaining(note),
  });
});

test.each([
  ['> start\n{"level":30,"time":1767261600000,"req":{"url":"/a,b"},"msg":"done"}\n', FORMS],
  ['{"level":"info","ts":1767261600.5,"request":{"headers":{"Accept":["a","b"]}}}\n', FORMS],
  ['{"ids":[1,1767261600000,2]}\n', FORMS],
  ['time\n"1767261600000\n', /neither form .* line \d is not valid/],
  ['time\n01/02/2026 10:00:00\n', FORMS],
  [
    'time\n2026-02-31 10:00:00\n2026-03-01 10:00:00\n',
    /line 2: "2026-02-31 10:00:00" is not a time/,
  ],
])('%j is refused with the cause', (csv, message) => {
  expect(replay(csv)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test('a file that cannot be unpacked is named', () => {
  expect(replay(LOG, 'plain.gz')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('plain.gz cannot be read'),
  });
});
