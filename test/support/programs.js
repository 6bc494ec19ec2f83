// Finds or installs the real programs that suites run against, and starts them on loopback.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CONDA = fileURLToPath(new URL('../../.cache/conda', import.meta.url));

/** The package that holds each program, where there is one. */
const PACKAGES = {
  prometheus: { debian: 'prometheus', conda: 'prometheus' },
  promtool: { debian: 'prometheus', conda: 'prometheus' },
  'redis-server': { debian: 'redis-server', conda: 'redis-server' },
  'valkey-server': { conda: 'valkey-server' },
  chromium: { debian: 'chromium' },
  nginx: { conda: 'nginx' },
  wrk: { debian: 'wrk', conda: 'wrk' },
};

function onPath(name, ...extraFolders) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...extraFolders];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

function locate(name) {
  const { conda } = PACKAGES[name];
  return conda ? onPath(name, join(CONDA, conda, 'bin')) : onPath(name);
}

function run(command, ...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  spawnSync(command, args, { env, stdio: ['ignore', 'ignore', 'inherit'], timeout: 900_000 });
}

/** Does nothing if the program is there already, or cannot be had. */
export function installProgram(name) {
  const { debian, conda } = PACKAGES[name];
  if (!locate(name) && debian && process.getuid?.() === 0 && onPath('apt-get')) {
    console.log(`Installing Debian's ${debian}`);
    run('apt-get', 'update');
    run('apt-get', 'install', '-y', '--no-install-recommends', debian);
  }
  if (!locate(name) && conda && onPath('micromamba')) {
    console.log(`Installing conda-forge's ${conda}`);
    run('micromamba', 'create', '-y', '-p', join(CONDA, conda), '-c', 'conda-forge', conda);
  }
}

/** Runs once before the suites, because two package managers at once would lock each other out. */
export function setup() {
  for (const name of Object.keys(PACKAGES)) installProgram(name);
}

/** The program's path. Without it: `undefined` for the suite to skip on, or in CI an error. */
export function findProgram(name) {
  const path = locate(name);
  if (path) return path;
  const { debian, conda } = PACKAGES[name];
  const ways = [
    debian && `apt-get install ${debian}`,
    conda && `micromamba install -c conda-forge ${conda}`,
  ];
  const advice = `${name} is not on PATH. Install it with: ${ways.filter(Boolean).join(', or ')}`;
  if (process.env.CI === 'true') throw new Error(advice);
  console.warn(`Skipping the tests that need ${name}. ${advice}`);
  return undefined;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a program and resolves once its output matches `ready`. `match` is that match. */
export async function startProgram(command, args, { ready, ...options }) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const closed = once(child, 'close');
  let output = '';
  const match = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        output += text;
        const found = ready.exec(output);
        if (found) resolve(found);
      });
    }
    closed.then(
      () => reject(new Error(`${command} ended before it was ready:\n${output}`)),
      reject,
    );
  });
  return {
    child,
    match,
    output: () => output,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await closed;
    },
  };
}
