import express from 'express';
import { createTally } from 'tallyring';
import { createMeter } from 'tallyring/aggregates';
import { dashboard } from 'tallyring/dashboard';
import { describe, expect, test, vi } from 'vitest';
import { readBy } from '../support/collector.js';
import { basic, CREDENTIALS, complete, serve } from './support.js';

const PATHS = ['/', '/stats.json', '/stats.json?window=1h'];
const open = (options) => dashboard(createTally(), { auth: 'none', ...options });

const statuses = (url, paths, init) =>
  Promise.all(paths.map(async (path) => (await fetch(url + path, init)).status));

describe('options', () => {
  test.each([
    [undefined, /auth must be .* got undefined/],
    [{}, /auth must be .* got undefined/],
    [{ auth: false }, /auth must be .* got false/],
    [{ auth: 'ops:hunter2' }, /auth must be/],
    [{ auth: ['ops', 'hunter2'] }, /auth must be/],
    [{ auth: { user: 'ops', pass: 'hunter2' } }, /one of username, password; got 'user'/],
    [{ auth: { username: 'ops', password: undefined } }, /auth.password .* got undefined/],
    [{ auth: { username: 'ops', password: '' } }, /auth.password .* got an empty string/],
    [{ auth: { username: 'ops', password: 'hunter2\n' } }, /auth.password .* line break/],
    [{ auth: { username: 'o:ps', password: 'hunter2' } }, /auth.username .* colon/],
    [{ auth: 'none', basePath: 'https://example.com/a' }, /basePath must be/],
    [{ auth: 'none', basepath: '/a' }, /got 'basepath'/],
    [{ auth: 'none', limiters: { api: {} } }, /limiters.api must be a limiter/],
    [{ auth: 'none', aggregates: [] }, /aggregates must be an object/],
  ])('%j is refused, without showing a secret', (options, message) => {
    const create = () => dashboard(createTally(), options);
    expect(create).toThrow(message);
    expect(create).not.toThrow(/hunter2/);
  });

  test('a source that is none is refused', () => {
    expect(() => dashboard({ auth: 'none' })).toThrow(/source must be a tally or a fleet/);
  });
});

describe('auth', () => {
  test('every path needs the credentials, and a refusal takes no snapshot', async () => {
    const tally = createTally();
    const snapshot = vi.fn((options) => tally.snapshot(options));
    const { url } = await serve(dashboard({ snapshot }, { auth: CREDENTIALS }));
    const wrong = ['ops:correct', 'ops:correct: horses', 'Ops:correct: horse', ':', ''].map(basic);
    for (const headers of [{}, { authorization: 'Bearer x' }, ...wrong]) {
      expect(await statuses(url, [...PATHS, '/a.js'], { headers })).toEqual([401, 401, 401, 401]);
    }
    expect((await fetch(url)).headers.get('www-authenticate')).toMatch(/^Basic realm=/);
    expect(snapshot).not.toHaveBeenCalled();
    const headers = basic('ops:correct: horse');
    expect(await statuses(url, PATHS, { headers })).toEqual([200, 200, 200]);
  });

  test('a password matches however its accents are composed', async () => {
    const { url } = await serve(open({ auth: { username: 'ops', password: 'cafe\u0301' } }));
    expect((await fetch(url, { headers: basic('ops:caf\u00e9') })).status).toBe(200);
  });

  test.each([
    ['gives true', (request) => request.headers['x-role'] === 'ops', 200],
    ['resolves to true', async () => true, 200],
    ['resolves to false', async () => false, 403],
    ['gives something truthy', () => 'yes', 403],
    ['gives nothing', () => {}, 403],
    ['throws', () => JSON.parse('{'), 403],
    ['rejects', () => Promise.reject(new Error('expired')), 403],
  ])('a function that %s', async (_, auth, status) => {
    const { url } = await serve(open({ auth }));
    const headers = { 'x-role': 'ops' };
    expect(await statuses(url, PATHS, { headers })).toEqual([status, status, status]);
  });

  test('a function may send its own answer', async () => {
    const auth = (request) => void request.res.status(418).end();
    const { url } = await serve(express().use(open({ auth })));
    expect(await statuses(url, PATHS)).toEqual([418, 418, 418]);
  });
});

describe('responses', () => {
  test("the page has a strict policy and uPlot's licence", async () => {
    const response = await fetch((await serve(open())).url);
    const policy = response.headers.get('content-security-policy');
    expect(policy).toMatch(/^default-src 'none'; script-src 'sha256-[^ ]+'; /);
    expect(policy).not.toMatch(/unsafe|\*|https?:/);
    expect(response.headers.get('cache-control')).toBe('no-store');
    expect(await response.text()).toMatch(
      /Copyright \(c\) \d+ Leon Sorokin\s+Permission is hereby/,
    );
  });

  test('stats.json has the traffic of a moment ago, in the window asked for', async () => {
    let now = 1e12;
    const tally = createTally({ clock: () => now });
    const { url } = await serve(dashboard(tally, { auth: 'none' }));
    const get = async (query = '') => (await fetch(`${url}/stats.json${query}`)).json();
    complete(tally, 2, { route: '/old' });
    now += 120_000;
    expect((await get()).routes).toEqual([]);
    complete(tally, 3, { route: '/new' });
    expect(await get()).toMatchObject({ counts: tally.counts(), routes: tally.routes('1m') });
    expect(await get('?window=1h')).toMatchObject({ window: '1h', stats: { count: 5 } });
  });

  test('requests that allow an answer one second old share it', async () => {
    const tally = createTally();
    const snapshot = vi.fn((options) => tally.snapshot(options));
    const { url } = await serve(dashboard({ snapshot }, { auth: 'none', clock: () => 0 }));
    for (let viewer = 0; viewer < 20; viewer++) {
      await fetch(`${url}/stats.json`, { headers: { 'cache-control': 'max-age=1' } });
    }
    expect(snapshot).toHaveBeenCalledTimes(1);
  });

  test.each([
    ['window=300s', { window: '5m', stepMs: 60_000 }],
    ['window=1d', { window: '24h', stepMs: 3_600_000 }],
    ['window=30000', { window: '30s', stepMs: 1000 }],
    ['method=get&route=/a&label.tenant=acme', { stats: { count: 2 } }],
    ['label.tenant=', { stats: { count: 3 }, counts: { total: 5 } }],
  ])('stats.json?%s', async (query, expected) => {
    const tally = createTally({ labels: ['tenant'] });
    complete(tally, 2, { route: '/a', labels: { tenant: 'acme' } });
    complete(tally, 3, { route: '/a' });
    const { url } = await serve(dashboard(tally, { auth: 'none' }));
    expect(await (await fetch(`${url}/stats.json?${query}`)).json()).toMatchObject(expected);
  });

  test.each([
    ['window=2d', /window must be whole seconds.*got '2d'/],
    ['status=500', /status must be left out.*got '500'/],
    ['method=GTE', /method must be one of.*got 'GTE'/],
    ['label.tenant=acme', /there are none.*got 'tenant'/],
  ])('stats.json?%s is refused with the cause', async (query, message) => {
    const response = await fetch(`${(await serve(open())).url}/stats.json?${query}`);
    expect([response.status, await response.text()]).toEqual([400, expect.stringMatching(message)]);
  });

  test('an aggregate that never answers costs only its own figures', async () => {
    const frozen = readBy(createMeter(), () => new Promise(() => {}));
    const { url } = await serve(open({ aggregates: { frozen, bytes: createMeter() } }));
    expect((await (await fetch(`${url}/stats.json`)).json()).aggregates).toMatchObject([
      { name: 'frozen', reading: null },
      { name: 'bytes', reading: { kind: 'meter' } },
    ]);
  });

  test('other windows, files and methods', async () => {
    const { url } = await serve(open());
    const paths = ['/stats.json?window=90s', '/favicon.ico', '/stat.json'];
    expect(await statuses(url, paths)).toEqual([400, 404, 404]);
    expect(await statuses(url, PATHS, { method: 'POST' })).toEqual([405, 405, 405]);
    expect(await statuses(url, PATHS, { method: 'HEAD' })).toEqual([200, 200, 200]);
  });
});

describe('paths', () => {
  test.each(['/ops/é', 'ops/é/', ' /ops/%C3%A9 '])('basePath %j', async (basePath) => {
    const { url } = await serve(open({ basePath }));
    const paths = [
      '/ops/é',
      '/ops/é/?a',
      '/ops/é/stats.json',
      '/ops/és',
      '/stats.json',
      '/ops/é/a',
    ];
    expect(await statuses(url, paths)).toEqual([200, 200, 200, 404, 404, 404]);
  });

  test.each([
    ['mounted', (app, auth) => app.use('/ops', open({ auth }))],
    ['with basePath', (app, auth) => app.use(open({ auth, basePath: '/ops' }))],
    ['with both', (app, auth) => app.use('/ops', open({ auth, basePath: '/ops' }))],
    ['as routes', (app, auth) => app.get(['/ops', '/ops/stats.json'], open({ auth }))],
  ])("Express, %s, leaves the app's other paths to the app", async (_, mount) => {
    const { url } = await serve(mount(express(), CREDENTIALS).use((_req, res) => res.end()));
    const paths = ['/ops', '/ops/', '/ops/stats.json', '/ops/users', '/'];
    expect(await statuses(url, paths)).toEqual([401, 401, 401, 200, 200]);
  });
});
