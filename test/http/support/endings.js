// The ways in which a server breaks off an HTTP/1 response.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

export const EVENTS = { 'content-type': 'text/event-stream' };

/** A connection whose server is about to reset it. */
async function dyingUpstream() {
  const server = createServer((socket) =>
    socket.once('data', () => {
      socket.resetAndDestroy();
      server.close();
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const upstream = connect(server.address().port, '127.0.0.1');
  upstream.write('request');
  return upstream;
}

/** A real `read ECONNRESET`, just like the one that a client's reset gives. */
export async function upstreamReset() {
  const [error] = await once(await dyingUpstream(), 'error');
  return error;
}

export const BREAKS = [
  ['res.destroy()', (res) => res.destroy()],
  [
    'a pipeline from a dead upstream',
    async (res) => pipeline(await dyingUpstream(), res, () => {}),
  ],
  ['socket.destroy()', (res) => res.socket.destroy()],
  ["socket.destroy(an upstream's reset)", async (res) => res.socket.destroy(await upstreamReset())],
  ['socket.end()', (res) => res.socket.end()],
  ['a timeout', (res) => res.socket.setTimeout(1)],
  ['closeAllConnections()', (_res, server) => server.closeAllConnections()],
];
