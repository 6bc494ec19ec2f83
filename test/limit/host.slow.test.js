// One limiter for the processes of a host. This file's own process is the cluster's primary.
import { execFileSync, fork } from 'node:child_process';
import cluster from 'node:cluster';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';
import { createTally } from 'tallyring';
import { createLimiter } from 'tallyring/limit';
import { serveMetrics } from 'tallyring/prometheus';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../fleet/support.js';
import { scrape } from '../support/scrape.js';
import { spread } from './host-support.js';

const script = (name) => fileURLToPath(new URL(name, import.meta.url));
const HOURLY = { limit: 50, window: '1h' };
const isRoot = process.geteuid() === 0;

async function kill(child) {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

function startWorker(file, env) {
  cluster.setupPrimary({ exec: script(file), execArgv: [], args: [], silent: true });
  const worker = cluster.fork(env);
  onTestFinished(() => kill(worker.process));
  return worker;
}

/** Gives a function that runs `job(state, createLimiter)` in the process, with `data` in `state`. */
async function remote(child) {
  onTestFinished(() => kill(child));
  await once(child, 'message');
  async function run(job, data = {}) {
    child.send(`(...args) => (${job})(Object.assign(args[0], ${JSON.stringify(data)}), args[1])`);
    const [{ result, error }] = await once(child, 'message');
    if (error) throw new Error(error);
    return result;
  }
  return Object.assign(run, { child });
}

/** Under pm2, whose daemon is the primary of every app, the name tells apps apart. */
const newApp = () => ({ pm_id: '0', name: randomUUID() });
const inWorker = (app) => remote(startWorker('host-worker.js', app).process);
const inProcess = (env, file = script('host-worker.js')) =>
  remote(fork(file, { execArgv: [], env: { ...process.env, ...env } }));

const open = (state, create) => {
  state.limiter = create(state.options);
  return state.admitted(state.limiter, state.calls);
};
const tablesUnder = (path) => {
  const kept = join(path, 'tallyring-limiters/kept');
  return fs
    .readdirSync(kept)
    .filter((name) => !name.endsWith('.json'))
    .map((name) => join(kept, name));
};

describe('under cluster', () => {
  test("the README's line admits its limit in all, also when every worker is replaced", async () => {
    const app = newApp();
    for (const admitted of [50, 0]) {
      const workers = [1, 2, 3].map(() => startWorker('host-server.js', app));
      const [[{ port }]] = await Promise.all(workers.map((worker) => once(worker, 'listening')));
      const seen = await spread(port, 90);
      expect([seen.admitted, seen.pids.size]).toEqual([admitted, 3]);
      await Promise.all(workers.map((worker) => kill(worker.process)));
    }
  });

  test('limiters that are made late and in different orders are not mixed up', async () => {
    const app = newApp();
    const [one, other] = await Promise.all([inWorker(app), inWorker(app)]);
    await one((state) => [state.admitted(state.login(), 40), state.admitted(state.search(), 10)]);
    const left = await other((state) => [
      state.admitted(state.search()),
      state.admitted(state.login()),
    ]);
    expect(left).toEqual([40, 10]);
  });

  test('one line makes several limiters at the start, but not while the server runs', async () => {
    const run = await inWorker(newApp());
    expect(await run((state) => [1, 2].map(() => state.admitted(state.login())))).toEqual([50, 50]);
    const late = run(async (state) => {
      const server = process.getBuiltinModule('node:http').createServer();
      await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
      state.login();
    });
    await expect(late).rejects.toThrow('Give each a name');
  });

  test("apps count apart, and so does scope 'process'", async () => {
    const app = newApp();
    const data = { options: { ...HOURLY, name: 'api' } };
    expect(await (await inWorker(app))(open, data)).toBe(50);
    expect(await (await inWorker(newApp()))(open, data)).toBe(50);
    const run = await inWorker(app);
    expect(await run(open, data)).toBe(0);
    expect(await run((state) => state.limiter.health())).toMatchObject({
      allowed: 50,
      refused: 150,
    });
    expect(await run(open, { options: { ...data.options, scope: 'process' } })).toBe(50);
  });

  test("a primary with scope 'host' shares its workers' limiter", async () => {
    const options = { ...HOURLY, name: randomUUID() };
    const limiter = createLimiter({ ...options, scope: 'host' });
    limiter.take('acme', { cost: 20 });
    expect(await (await inWorker())(open, { options })).toBe(30);
  });

  test('without koffi, a worker is told its choices', async () => {
    const outfile = join(tempFolder(), 'bundle.mjs');
    await build({
      entryPoints: [script('host-worker.js')],
      outfile,
      bundle: true,
      platform: 'node',
      format: 'esm',
    });
    const run = await inProcess({ NODE_PATH: '' }, outfile);
    await expect(run(open, { options: { ...HOURLY, scope: 'host' } })).rejects.toThrow(
      /koffi is not installed.*redisLimiter.*scope: 'process'/,
    );
    expect(await run(open, { options: HOURLY })).toBe(50);
  });
});

test('processes that start at once admit exactly the limit, while others are killed', async () => {
  const options = { limit: 1e9, window: '1h', path: tempFolder() };
  const runs = await Promise.all(Array.from({ length: 6 }, () => inProcess()));
  const job = (state, create) => {
    const limiter = create(state.options);
    let admitted = 0;
    for (let call = 0; call < 30_000 || state.isVictim; call++) {
      if (call === 0 && state.isVictim) process.send({});
      limiter.take(`${process.pid}/${call % 50_000}`, { cost: 300 });
      if (!state.isVictim && limiter.take('hot', { limit: 50_000 }).allowed) admitted++;
    }
    return admitted;
  };
  const killed = runs
    .splice(4)
    .map((run) => run(job, { options, isVictim: true }).then(() => kill(run.child)));
  const admitted = await Promise.all(runs.map((run) => run(job, { options })));
  await Promise.all(killed);
  expect(admitted.reduce((sum, count) => sum + count)).toBe(50_000);
});

test('a thread joins through share()', async () => {
  const limiter = createLimiter({ ...HOURLY, path: tempFolder() });
  const entry = new URL('../../dist/limit/index.js', import.meta.url).href;
  const code = `import(${JSON.stringify(entry)}).then(({ attachLimiter }) =>
    attachLimiter(require('node:worker_threads').workerData).take('acme', { cost: 7 }))`;
  await once(new Worker(code, { eval: true, workerData: limiter.share() }), 'exit');
  expect(limiter.peek('acme').count).toBe(7);
});

test('the thread of serveMetrics reads it', async () => {
  const api = createLimiter({ ...HOURLY, path: tempFolder() });
  const server = await serveMetrics(createTally(), { port: 0, limiters: { api } });
  onTestFinished(server.close);
  api.take('acme');
  const metrics = await scrape(`http://127.0.0.1:${server.port}/metrics`);
  expect(metrics.get('tallyring_limiter_keys{limiter="api"}')).toBe(1);
});

describe('its files', () => {
  async function restart(options, calls, file) {
    const run = await inProcess({}, file);
    const admitted = await run(open, { options, calls });
    await kill(run.child);
    return admitted;
  }

  test('under path keep the counts through restarts, new settings and a reboot', async () => {
    const path = tempFolder();
    const options = { ...HOURLY, path, name: 'api' };
    expect(await restart(options, 20)).toBe(20);
    expect(await restart({ ...options, limit: 30 })).toBe(10);
    const policies = { daily: { limit: 500, window: '1d' }, hourly: { limit: 40, window: '1h' } };
    expect(await restart({ policies, path, name: 'api', maxKeys: 10 })).toBe(10);
    expect(await restart(options, 5)).toBe(5);

    // After a power cut, the index may be anything.
    for (const folder of tablesUnder(path)) {
      const header = JSON.parse(fs.readFileSync(join(folder, 'header.json')));
      const rebooted = { ...header, boot: 'earlier', clockOffset: header.clockOffset - 9e6 };
      fs.writeFileSync(join(folder, 'header.json'), JSON.stringify(rebooted));
      fs.writeFileSync(join(folder, 'index-cells'), Buffer.alloc(4096, 255));
    }
    expect(await restart(options)).toBe(5);
    expect(await restart(options)).toBe(0);
    expect(tablesUnder(path)).toHaveLength(1);
  });

  test('under path are found without a name, after a line has moved and by another script', async () => {
    const [path, app] = [tempFolder(), tempFolder()];
    const entry = new URL('../../dist/limit/index.js', import.meta.url).href;
    const counts = [
      ['a.mjs', ''],
      ['a.mjs', '\n\n'],
      ['b.mjs', '/* other */'],
    ].map(([file, before]) => {
      const code = `import { createLimiter } from '${entry}';${before}
        ${before.trim()}console.log(createLimiter(${JSON.stringify({ ...HOURLY, path })}).take('a').remaining);`;
      fs.writeFileSync(join(app, file), code);
      return Number(execFileSync(process.execPath, [join(app, file)]));
    });
    expect(counts).toEqual([49, 48, 47]);
  });

  test.each(['header.json', 'hints'])('without %s are made again', async (file) => {
    const options = { ...HOURLY, path: tempFolder() };
    await restart(options);
    fs.rmSync(join(tablesUnder(options.path)[0], file));
    expect(await restart(options)).toBe(50);
  });

  test('are private, and are removed by the last process out, or else by the next one in', async () => {
    const options = { ...HOURLY, scope: 'host' };
    const runs = await Promise.all([inProcess(newApp()), inProcess(newApp())]);
    const folders = [];
    for (const run of runs) {
      await run(open, { options });
      const { root, app } = await run((state) => state.limiter.share().table);
      folders.push(join(root, app));
    }
    const paths = fs
      .readdirSync(folders[0], { recursive: true })
      .map((file) => join(folders[0], file));
    expect(paths.length).toBeGreaterThan(5);
    expect(paths.filter((file) => fs.statSync(file).mode & 0o077)).toEqual([]);

    runs[0].child.disconnect();
    await once(runs[0].child, 'exit');
    expect(folders.map(fs.existsSync)).toEqual([false, true]);
    await kill(runs[1].child);
    await (await inProcess(newApp()))(open, { options });
    expect(folders.map(fs.existsSync)).toEqual([false, false]);
  });

  test('are put back, with their counts, if something removes them', async () => {
    const options = { ...HOURLY, path: tempFolder(), name: 'api' };
    const first = await inProcess();
    await first(open, { options, calls: 30 });
    const header = join(tablesUnder(options.path)[0], 'header.json');
    fs.rmSync(join(options.path, 'tallyring-limiters'), { recursive: true });
    await expect.poll(() => fs.existsSync(header)).toBe(true);
    expect(await restart(options, 15)).toBe(15);
    expect(await first((state) => state.admitted(state.limiter))).toBe(5);
  });

  test.each(
    [
      ['that anyone may write to', (root) => fs.chmodSync(root, 0o777), true],
      ['that is a link', (root) => [fs.rmdirSync(root), fs.symlinkSync(tempFolder(), root)], true],
      ['of another user', (root) => fs.chownSync(root, 65534, 65534), isRoot],
      ["in another user's folder", (root) => fs.chownSync(join(root, '..'), 65534, 65534), isRoot],
    ].filter(([, , canRun]) => canRun),
  )('are not made in a folder %s', (_, spoil) => {
    const path = tempFolder();
    fs.mkdirSync(join(path, 'tallyring-limiters'));
    spoil(join(path, 'tallyring-limiters'));
    expect(() => createLimiter({ ...HOURLY, path })).toThrow(/only this user|another user/);
  });

  test('that cannot grow bring in whenFull, and every key stays limited', async () => {
    // A write past this size fails, as on a full disk. Node ignores the signal that comes with it.
    const limited = ['-c', 'ulimit -f 2400 && exec "$0" "$@"', process.execPath];
    const run = await remote(fork(script('host-worker.js'), { execPath: 'sh', execArgv: limited }));
    const health = await run(
      (state, create) => {
        const limiter = create({ limit: 5000, window: '1h', path: state.path });
        for (let key = 0; key < 40_000; key++) limiter.take(key);
        const admitted = (key) =>
          Array.from({ length: 9 }, () => limiter.take(key, { cost: 1000 })).filter(
            (d) => d.allowed,
          ).length;
        return { ...limiter.health(), old: admitted(0), late: admitted('late') };
      },
      { path: tempFolder() },
    );
    expect(health).toMatchObject({ allowed: 40_000, old: 4, late: expect.toBeOneOf([4, 5]) });
    expect(health.keys + health.overflowed).toBe(40_000);
    expect(Math.min(health.keys, health.overflowed)).toBeGreaterThan(1000);
  });
});

test('a bad option of its own names itself', () => {
  for (const bad of [
    { scope: 'cluster' },
    { name: ' ' },
    { path: 7 },
    { scope: 'process', path: 'x' },
  ]) {
    expect(() => createLimiter({ ...HOURLY, ...bad })).toThrow(`${Object.keys(bad)[0]} must be`);
  }
});
