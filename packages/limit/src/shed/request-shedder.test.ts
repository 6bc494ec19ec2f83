import { once } from 'node:events';
import { createServer } from 'node:http';
import { createTally, instrument } from '@tallyring/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { listen, rawRequest } from '../../../../test/http/support/client.js';
import { EVENTS } from '../../../../test/http/support/endings.js';
import { RequestShedder } from './request-shedder.ts';
import { Shedder } from './shedder.ts';

describe.each([
  ['that the tally counts', instrument],
  ['that it does not', () => {}],
])('a request %s', (_name, count) => {
  /** `releases()` says, for each place that was given back, whether it was abandoned. */
  async function start() {
    const end = vi.spyOn(Shedder.prototype, 'end');
    const tally = createTally();
    onTestFinished(() => {
      end.mockRestore();
      tally.close();
    });
    const shedder = new RequestShedder(tally, { enforce: false }, () => '127.0.0.1');
    const server = createServer((req, res) => shedder.passes(req, res));
    count(server, tally);
    const client = (await listen(server)).open(rawRequest('/'));
    const [, res] = await once(server, 'request');
    return { client, res, releases: () => end.mock.calls.map(([, abandoned]) => abandoned) };
  }

  test('gives up its place, once, at the first byte of an event stream', async () => {
    const { client, res, releases } = await start();
    expect(releases()).toEqual([]);
    res.writeHead(200, EVENTS).flushHeaders();
    expect(releases()).toEqual([false]);
    client.destroy();
    await new Promise((resolve) => res.socket.on('close', resolve));
    expect(releases()).toEqual([false]);
  });

  test.each([
    ['an answer of 500', ({ res }) => res.writeHead(500).end(), false],
    ['the client leaves', ({ client }) => client.destroy(), true],
    ['the server breaks off', ({ res }) => res.destroy(), true],
  ])('holds its place until %s', async (_, end, abandoned) => {
    const started = await start();
    end(started);
    await expect.poll(started.releases, { interval: 5 }).toEqual([abandoned]);
  });
});
