import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { directoryStore } from 'tallyring/fleet';
import { expect, test, vi } from 'vitest';
import { DAY, SECOND } from '../support/clock.js';
import { startProgram } from '../support/programs.js';
import { manualDirectory, member, publishOnlyOnFlush, tempFolder } from './support.js';

/** The state of the only member that there has been. */
function onlyState(folder) {
  const file = readdirSync(join(folder, '.v3')).find((each) => /^\d/.test(each));
  return { name: file.split('.')[0], path: join(folder, '.v3', file) };
}

test('the folder and its files are private to the user', async () => {
  const folder = join(tempFolder(), 'made', 'as needed');
  await (await member(directoryStore(folder))).fleet.close();
  const all = ['', ...readdirSync(folder, { recursive: true })].map((name) =>
    statSync(join(folder, name)),
  );
  const modes = all.map(
    (stats) => `${stats.isFile() ? 'file' : 'folder'} ${(stats.mode & 0o777).toString(8)}`,
  );
  expect(new Set(modes)).toEqual(new Set(['folder 700', 'file 600']));
});

test('a file URL names the same folder as its path, also as a string', () => {
  const folder = join(tempFolder(), 'my counts');
  const url = pathToFileURL(folder);
  expect([url, url.href].map((path) => directoryStore(path).label)).toEqual([folder, folder]);
});

test('a folder that cannot be made is reported, and nothing is lost once it can', async () => {
  publishOnlyOnFlush();
  const blocked = join(tempFolder(), 'a file');
  writeFileSync(blocked, '');
  const { fleet, serve, errors, counts } = await member(directoryStore(join(blocked, 'fleet')));
  expect(errors).toEqual([expect.stringMatching(/a file.fleet failed: ENOTDIR/)]);
  serve(4);
  await expect(fleet.flush()).rejects.toMatchObject({ code: 'ENOTDIR' });
  await rm(blocked);
  await fleet.flush();
  expect((await counts()).total).toBe(4);
});

test('a folder that is deleted under a live member is written again, whole', async () => {
  const { clock, folder, store } = manualDirectory();
  const { fleet, serve } = await member(store, clock);
  for (let deletion = 0; deletion < 3; deletion++) {
    serve(4);
    await rm(folder, { recursive: true });
    await fleet.flush();
    clock.now += SECOND;
  }
  const snapshot = await (await member(directoryStore(folder), clock)).fleet.snapshot();
  expect([snapshot.counts().minute, snapshot.stats('1m').count]).toEqual([12, 12]);
});

// Root may write anywhere, so it gives up its rights. A limit on file size stands in for a full disk.
test.each([
  ['unwritable', 'EACCES', 0o555, 'unlimited'],
  ['full', 'EFBIG', 0o777, '0'],
])('an %s folder is reported, and serving goes on', async (_, code, mode, blocks) => {
  const folder = tempFolder();
  chmodSync(folder, mode);
  const script = `
    import { createTally } from 'tallyring';
    import { directoryStore, joinFleet } from 'tallyring/fleet';
    if (process.getuid() === 0) process.setuid('nobody');
    const [tally, codes] = [createTally(), new Set()];
    const store = directoryStore(process.argv[1]);
    const fleet = await joinFleet(tally, { store, onError: (error) => codes.add(error.code) });
    tally.add(3);
    await fleet.close();
    console.log(...codes, tally.counts().total, 'done');`;
  const node = [process.execPath, '--input-type=module', '-e', script, folder];
  const { match } = await startProgram(
    'sh',
    ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', ...node],
    {
      cwd: 'test',
      ready: /^(.*) done/,
    },
  );
  expect(match[1]).toBe(`${code} 3`);
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  expect(entries.filter((entry) => entry.isFile())).toEqual([]);
});

test.each([
  ['truncated', (text) => text.slice(0, -9), /truncated or damaged/],
  ['empty', () => '', /not a tallyring record/],
  ['foreign', () => '{"name":"my-app"}\n', /not a tallyring record/],
  ['edited', (text) => text.replace('"received":5', '"received":6'), /checksum is wrong/],
  [
    'newer',
    (text) => text.replace('"version":3', '"version":4'),
    /version 4; this release reads 3/,
  ],
])('a %s file is reported by name, left in place and skipped', async (_, spoil, reason) => {
  const { clock, folder, store } = manualDirectory();
  const first = await member(store, clock);
  first.serve(5);
  await first.fleet.close();
  const { name, path } = onlyState(folder);
  const spoilt = spoil(readFileSync(path, 'utf8'));
  writeFileSync(path, spoilt);

  for (let day = 1; day <= 2; day++) {
    clock.now += DAY;
    const { fleet, serve, counts, errors } = await member(store, clock);
    serve(2);
    await fleet.close();
    expect((await counts()).total).toBe(2 * day);
    expect(errors).toEqual([expect.stringContaining(`Skipped "${name}" in ${folder}`)]);
    expect(errors[0]).toMatch(reason);
    expect((await fleet.snapshot()).health().reason).toContain(name);
  }
  expect(readFileSync(path, 'utf8')).toBe(spoilt);
});

test('a file that has been mended is read at once', async () => {
  const { clock, folder, store } = manualDirectory();
  const first = await member(store, clock);
  first.serve(5);
  await first.fleet.close();
  const { path } = onlyState(folder);
  const whole = readFileSync(path);
  writeFileSync(path, '');
  const { counts } = await member(store, clock);
  expect((await counts()).total).toBe(0);
  writeFileSync(path, whole);
  expect((await counts()).total).toBe(5);
});

test('other files and folders are reported once and left alone, and hidden ones ignored', async () => {
  const folder = tempFolder();
  for (const name of ['notes.txt', '.gitkeep']) writeFileSync(join(folder, name), 'mine');
  mkdirSync(join(folder, 'archive.7'));
  const { fleet, serve, counts, errors } = await member(directoryStore(folder));
  serve(1);
  await fleet.close();
  expect((await counts()).total).toBe(1);
  expect(errors.sort()).toEqual([
    `Skipped "archive.7" in ${folder}: it is not a file`,
    `Skipped "notes.txt" in ${folder}: it is not named like a tallyring record`,
  ]);
  expect(readdirSync(folder)).toEqual(
    expect.arrayContaining(['.gitkeep', 'archive.7', 'notes.txt']),
  );
});

test('without onError a failure is one process warning, and an onError that throws harms nothing', async () => {
  const file = join(tempFolder(), 'a file');
  writeFileSync(file, '');
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  const onErrors = [undefined, () => JSON.parse('{'), async () => JSON.parse('{')];
  for (const onError of onErrors) {
    await (await member(directoryStore(file), undefined, { onError })).fleet.close();
  }
  expect(warn.mock.calls).toEqual([[expect.stringContaining('ENOTDIR'), 'TallyringWarning']]);
  warn.mockRestore();
});
