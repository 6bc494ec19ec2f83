// A bundle has no files beside it, and after minifying none of its names: nothing may need either.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { startProgram } from '../support/programs.js';
import { scrape } from '../support/scrape.js';

const appOn = (express) => `
import express from '${express}';
import { createTally } from 'tallyring';
import { dashboard } from 'tallyring/dashboard';
import { countRequests } from 'tallyring/express';
import { metricsHandler, serveMetrics } from 'tallyring/prometheus';

const tally = createTally();
const users = express.Router().get('/:id', (req, res) => res.send(req.params.id));
const admin = express().use('/users', users);
const app = express()
  .get('/metrics', metricsHandler(tally))
  .use('/dashboard', dashboard(tally, { auth: 'none' }))
  .use(countRequests(tally, { key: (req) => req.ip }))
  .use('/orgs/:org/users', users)
  .use('/:tenant', (_req, _res, next) => next())
  .use('/admin', admin);

const server = app.listen(0, '127.0.0.1', async () => {
  const metrics = await serveMetrics(tally, { port: 0 });
  console.log('ports', server.address().port, metrics.port);
});
`;

/** Express is CommonJS, so an ES bundle of it needs this. tallyring does not. */
const REQUIRE =
  "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);";

/** Gives the arguments that run the bundle in a folder that holds nothing else. */
async function bundle(contents, { format, ...options }) {
  const cwd = mkdtempSync(join(tmpdir(), 'tallyring-bundle-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const file = format === 'esm' ? 'app.mjs' : 'app.cjs';
  const { warnings } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    outfile: join(cwd, file),
    bundle: true,
    platform: 'node',
    logLevel: 'silent',
    format,
    ...options,
  });
  expect(warnings).toEqual([]);
  expect(readdirSync(cwd)).toEqual([file]);
  return { cwd, file };
}

async function run({ cwd, file }, ready) {
  // No NODE_PATH, through which the test runner's packages could be found.
  const program = await startProgram(process.execPath, [file], { cwd, env: {}, ready });
  onTestFinished(() => program.stop());
  return program;
}

test.each(
  ['express', 'express4'].flatMap((express) =>
    ['esm', 'cjs'].flatMap((format) => [false, true].map((minify) => [express, format, minify])),
  ),
)('an app on %s, bundled as %s (minified: %s)', async (express, format, minify) => {
  const banner = { js: format === 'esm' ? REQUIRE : '' };
  const bundled = await bundle(appOn(express), { format, minify, banner });
  const { match, output } = await run(bundled, /ports (\d+) (\d+)\n/);
  const [app, thread] = match.slice(1).map((port) => `http://127.0.0.1:${port}`);
  const get = async (path) => (await fetch(app + path)).text();

  expect(await get('/orgs/acme/users/7')).toBe('7');
  for (const path of ['/orgs/zeta/users/8', '/admin/users/9', '/nowhere']) await get(path);

  for (const origin of [app, thread]) {
    expect(Object.fromEntries(await scrape(`${origin}/metrics`))).toMatchObject({
      http_requests_received_total: 4,
      'http_requests_total{method="GET",route="/orgs/:org/users/:id",status_code="200"}': 2,
      'http_requests_total{method="GET",route="/admin/users/:id",status_code="200"}': 1,
      'http_requests_total{method="GET",route="(unmatched)",status_code="404"}': 1,
      tallyring_dropped_samples_total: 0,
    });
  }
  expect(JSON.parse(await get('/dashboard/stats.json'))).toMatchObject({
    counts: { total: 4 },
    top: { keys: [{ key: '127.0.0.1', count: 4 }] },
  });

  const { html } = await import('../../dist/dashboard/embedded.js');
  expect(await get('/dashboard')).toBe(html);
  expect(output()).toBe(match[0]);
});

test('an ES bundle of tallyring alone needs no require, and can be its own worker', async () => {
  const app = `
    import { isMainThread, Worker, workerData } from 'node:worker_threads';
    import { attachTally, createTally } from 'tallyring';
    import { serveMetrics } from 'tallyring/prometheus';

    if (isMainThread) {
      const tally = createTally();
      const { port } = await serveMetrics(tally, { port: 0 });
      new Worker(new URL(import.meta.url), { workerData: tally.share() })
        .on('exit', () => console.log('port', port));
    } else {
      attachTally(workerData).add(5);
    }`;
  const { match } = await run(await bundle(app, { format: 'esm', minify: true }), /port (\d+)\n/);
  expect(Object.fromEntries(await scrape(`http://127.0.0.1:${match[1]}/metrics`))).toMatchObject({
    http_requests_received_total: 5,
    tallyring_threads: 1,
  });
});
