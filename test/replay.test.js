import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

function replay(csv) {
  const folder = mkdtempSync(join(tmpdir(), 'tallyring-replay-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'trace.csv'), csv);
  return spawnSync(process.execPath, ['scripts/replay.js', join(folder, 'trace.csv')], {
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

test.each([
  ['time\n01/02/2026 10:00:00\n', /has no times such as/],
  [
    'time\n2026-02-31 10:00:00\n2026-03-01 10:00:00\n',
    /line 2: "2026-02-31 10:00:00" is not a time/,
  ],
])('%j is refused with the cause', (csv, message) => {
  expect(replay(csv)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
