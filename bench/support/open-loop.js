// An open-loop client: it sends when its schedule says so, however slow the server is, and gives up after
// a second. Latency runs from when a request was due. It uses bare sockets, to keep up on one core.
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { seeded } from '../../test/support/random.js';

const TIMEOUT_MS = 1000;
const QUIET_TENANTS = 10;

/** With `open`, that many connections are made first and kept alive. Else each request has its own. */
export async function openClient(port, open) {
  const idle = [];
  const all = new Set();

  function dial() {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true });
    all.add(socket);
    socket.on('data', (bytes) => socket.onAnswer?.(Number(bytes.toString('latin1', 9, 12))));
    socket.on('error', () => {}).on('close', () => all.delete(socket));
    return socket;
  }

  /** Gives the status, or 0 if there was none in time. A stream keeps its connection. */
  function get(path, tenant, { timeout = TIMEOUT_MS, isStream = false } = {}) {
    let socket = idle.shift();
    while (socket?.destroyed) socket = idle.shift();
    socket ??= dial();
    const connection = open ? 'keep-alive' : 'close';
    socket.write(
      `GET ${path} HTTP/1.1\r\nHost: bench\r\nX-Tenant: ${tenant}\r\nConnection: ${connection}\r\n\r\n`,
    );
    return new Promise((resolve) => {
      const timer = setTimeout(() => socket.onAnswer(0), timeout);
      socket.onAnswer = (status) => {
        socket.onAnswer = undefined;
        clearTimeout(timer);
        if (status === 0 || !(open || isStream)) socket.destroy();
        else if (!isStream) idle.push(socket);
        resolve(status);
      };
    });
  }

  while (idle.length < open) {
    const sockets = Array.from({ length: Math.min(100, open - idle.length) }, dial);
    await Promise.all(sockets.map((socket) => once(socket, 'connect')));
    idle.unshift(...sockets);
    // Answered once each, so that none is still waiting to be accepted.
    await Promise.all(sockets.map(() => get('/0', 'opening', { timeout: 10_000 })));
  }

  /** Poisson arrivals. The quiet tenants send `quietRate` a second in all, and one noisy tenant the rest. */
  async function offer({ path, rate, quietRate = 0, seconds, seed = 1 }) {
    const random = seeded(seed);
    const start = performance.now();
    const answers = [];
    const gap = () => (-1000 * Math.log(1 - random.next())) / rate;
    for (let due = 0; due < seconds * 1000; due += gap()) {
      const early = start + due - performance.now();
      if (early >= 1) await sleep(early);
      const isQuiet = random.next() < quietRate / rate;
      const tenant = isQuiet ? `quiet${random.int(1, QUIET_TENANTS)}` : 'noisy';
      const at = due;
      const ended = (status) => ({ at, isQuiet, status, ms: performance.now() - start - at });
      answers.push(get(typeof path === 'function' ? path(at, random) : path, tenant).then(ended));
    }
    return Promise.all(answers);
  }

  /** The answers a second that so many callers get, each of whom asks again when answered. */
  async function saturate(path, callers, seconds) {
    const start = performance.now();
    let answered = 0;
    async function call() {
      while (performance.now() - start < seconds * 1000)
        if ((await get(path, 'caller')) === 200) answered++;
    }
    await Promise.all(Array.from({ length: callers }, call));
    return answered / ((performance.now() - start) / 1000);
  }

  function close() {
    for (const socket of all) socket.destroy();
  }

  return { get, offer, saturate, close };
}

/** `rate` is the answers a second that came in time, and before the run's `seconds` were over. */
export function summarise(answers, seconds) {
  const served = answers.filter(({ status, ms }) => status === 200 && ms <= TIMEOUT_MS);
  const quiet = (list) => list.filter(({ isQuiet }) => isQuiet).length;
  const latencies = served.map(({ ms }) => ms).sort((a, b) => a - b);
  return {
    rate: served.filter(({ at, ms }) => at + ms <= seconds * 1000).length / seconds,
    shed: answers.filter(({ status }) => status === 503).length,
    unserved: answers.length - served.length,
    quiet: quiet(served) / quiet(answers),
    p99: latencies[Math.floor(0.99 * latencies.length)],
  };
}
