import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

export const CREDENTIALS = { username: 'ops', password: 'correct: horse' };

export const basic = (text) => ({ authorization: `Basic ${Buffer.from(text).toString('base64')}` });

/** Listens on loopback until the test ends. */
export async function serve(handler) {
  const server = createServer(handler);
  async function start(port) {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  }
  function stop() {
    server.close();
    server.closeAllConnections();
  }
  await start(0);
  const { port } = server.address();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${port}`, stop, restart: () => start(port) };
}

export function complete(tally, times, { latency = 1, ...completion }) {
  for (let request = 0; request < times; request++) {
    tally.end(tally.begin() - latency, { method: 'GET', status: 200, ...completion });
  }
}
