// Apps in processes of their own, started with `--import tallyring/register`.
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { tempFolder } from '../fleet/support.js';
import { USER_ENV } from '../package/support/apps.js';
import { freePort, startProgram } from '../support/programs.js';
import { samplesOf } from '../support/scrape.js';

export const HERE = fileURLToPath(new URL('.', import.meta.url));
export const IMPORT = ['--import', 'tallyring/register'];

/** `ready` matches what the app prints once it listens. Its first group is the port, unless that is given. */
export async function startApp(args, { env, flags = IMPORT, port, ...options } = {}) {
  const metricsPort = await freePort();
  const app = await startProgram(process.execPath, [...flags, ...args], {
    cwd: HERE,
    ready: /listening on (\d+)/,
    env: { ...USER_ENV, TMPDIR: tempFolder(), TALLYRING_PORT: `${metricsPort}`, ...env },
    ...options,
  });
  onTestFinished(() => app.stop('SIGKILL'));
  const url = `http://127.0.0.1:${port ?? app.match[1]}`;
  const endpoint = `http://127.0.0.1:${metricsPort}`;

  /** By method, route and status. Nothing while there is no answer. */
  async function series() {
    const text = await fetch(`${endpoint}/metrics`).then((response) => response.text(), String);
    const rows = [...samplesOf(text)].filter(([name]) => name.startsWith('http_requests_total{'));
    const keyOf = (name) => Array.from(name.matchAll(/"(.*?)"/g), ([, text]) => text).join(' ');
    return Object.fromEntries(rows.map(([name, count]) => [keyOf(name), count]));
  }

  return Object.assign(app, {
    url,
    endpoint,
    metricsPort,
    expectSeries: (expected) => expect.poll(series).toEqual(expected),
    /** What tallyring has printed. */
    lines: () => app.output().match(/^tallyring: .*/gm) ?? [],
    async send(path, init) {
      const headers = { connection: 'close', ...init?.headers };
      const response = await fetch(url + path, { redirect: 'manual', ...init, headers });
      return { status: response.status, body: await response.text() };
    },
  });
}
