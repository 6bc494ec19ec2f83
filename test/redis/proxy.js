import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** A loopback proxy that can let a script run, and then cut the connection in place of its reply. */
export async function startProxy(redisPort) {
  const sockets = new Set();
  const proxy = { repliesToLose: 0, scripts: 0, redisPort };
  const server = createServer((client) => {
    const redis = connect(proxy.redisPort, '127.0.0.1');
    let losing = false;
    client.on('data', (bytes) => {
      const scripts = bytes.toString().match(/^eval(sha)?\r$/gim)?.length ?? 0;
      proxy.scripts += scripts;
      if (scripts > 0 && proxy.repliesToLose > 0 && !losing) {
        proxy.repliesToLose--;
        losing = true;
      }
      redis.write(bytes);
    });
    redis.on('data', (bytes) => (losing ? client.destroy() : client.write(bytes)));
    for (const [socket, other] of [
      [client, redis],
      [redis, client],
    ]) {
      sockets.add(socket.on('error', () => {}).on('close', () => other.destroy()));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return Object.assign(proxy, { port: server.address().port });
}
