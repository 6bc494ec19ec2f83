import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readAddress, readIgnored, readStore } from './variables.ts';

test.each([
  [{}, '127.0.0.1', 9464],
  [{ TALLYRING_PORT: '', TALLYRING_HOST: ' ' }, '127.0.0.1', 9464],
  [{ TALLYRING_PORT: '"9100"\r', TALLYRING_HOST: " '0.0.0.0' " }, '0.0.0.0', 9100],
  [{ TALLYRING_HOST: '[::]' }, '::', 9464],
])('%j is %s, port %i', (env, host, port) => {
  expect(readAddress(env)).toEqual({ host, port });
});

test.each([
  ['counts', { folder: resolve('counts') }],
  ['"~/my counts"\n', { folder: join(homedir(), 'my counts') }],
  ['file:///var/counts', { folder: '/var/counts' }],
  ['REDIS://db:6379/1', { redis: 'redis://db:6379/1' }],
])('the store %j', (TALLYRING_STORE, store) => {
  expect(readStore({ TALLYRING_STORE })).toEqual(store);
});

test.each(['db:6379', 'db:6379/1', 'http://db', 'redis://db/shop', 'redis://db:port', 'redis:/db'])(
  '%s is no store',
  (TALLYRING_STORE) => {
    expect(() => readStore({ TALLYRING_STORE })).toThrow('TALLYRING_STORE must be');
  },
);

test('a path is ignored however it is typed, and no other is', () => {
  const TALLYRING_IGNORE = '"/health/", ready ,,/a.b,/_next/*,/café,http://host/live?x=1';
  const isIgnored = readIgnored({ TALLYRING_IGNORE });
  const ignored = ['/health', '/health/?x', '/ready', '/a.b', '/_next/a/b', '/caf%C3%A9', '/live'];
  const counted = ['/', '/healthy', '/health/x', '/x/health', '/aXb', '/_nextdoor', '/?/health'];
  expect([...ignored, ...counted].filter((url) => isIgnored(url))).toEqual(ignored);
  expect(['/', '/?x', '/x'].filter((url) => readIgnored({ TALLYRING_IGNORE: '/' })(url))).toEqual([
    '/',
    '/?x',
  ]);
});
