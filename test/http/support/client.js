import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';

/** Listens on loopback until the test ends, and gives ways to call the server. */
export async function listen(server) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  function stop() {
    server.close();
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(stop);
  const { port } = server.address();
  return {
    server,
    port,
    url: `http://127.0.0.1:${port}`,
    stop,
    restart: () => once(server.listen(port, '127.0.0.1'), 'listening'),
    /** Sends the path exactly as it is written. */
    async send(path, { body, ...options } = {}) {
      const outgoing = request({ host: '127.0.0.1', port, path, agent: false, ...options });
      const [response] = await once(outgoing.end(body), 'response');
      return { status: response.statusCode, headers: response.headers, body: await text(response) };
    },
    /** Writes raw text on a connection of its own. `heard()` is the answer so far. */
    open(raw) {
      const socket = connect(port, '127.0.0.1');
      let heard = '';
      socket.on('data', (chunk) => {
        heard += chunk.toString('latin1');
      });
      socket.on('error', () => {}).write(raw);
      return Object.assign(socket, { heard: () => heard });
    },
  };
}

export function rawRequest(path, { method = 'GET', headers = [] } = {}) {
  return [`${method} ${path} HTTP/1.1`, 'Host: localhost', ...headers, '', ''].join('\r\n');
}

/** Waits until the tally holds exactly these completions, and each request begun is among them. */
export async function expectSeries(tally, expected, { dropped = 0 } = {}) {
  const total = Object.values(expected).reduce((sum, count) => sum + count, 0);
  await expect
    .poll(
      () => ({
        series: Object.fromEntries(
          tally
            .series()
            .filter((row) => row.count > 0)
            .map((row) => [`${row.method} ${row.route} ${row.status}`, row.count]),
        ),
        total: tally.counts().total,
        inFlight: tally.inFlight(),
        dropped: tally.health().dropped,
      }),
      { interval: 10 },
    )
    .toEqual({ series: expected, total, inFlight: 0, dropped });
}
