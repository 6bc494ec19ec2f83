import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../fleet/support.js';
import { freePort, startProgram } from '../support/programs.js';
import { spread } from './host-support.js';

const PM2 = createRequire(import.meta.url).resolve('pm2/bin/pm2-runtime');
const script = fileURLToPath(new URL('host-server.js', import.meta.url));

test('under pm2, each app admits its limit in all, also when its workers are replaced', async () => {
  const home = tempFolder();
  const ports = [await freePort(), await freePort()];
  const apps = ports.map((PORT) => ({
    name: `app${PORT}`,
    script,
    instances: 3,
    exec_mode: 'cluster',
    env: { PORT },
  }));
  writeFileSync(join(home, 'apps.json'), JSON.stringify({ apps }));
  const { output, stop } = await startProgram(
    process.execPath,
    [PM2, 'start', join(home, 'apps.json')],
    {
      ready: /(?:listening.*?){6}/s,
      env: { ...process.env, PM2_HOME: home, PM2_DISABLE_VERSION_CHECK: 'true' },
    },
  );
  onTestFinished(() => stop());

  const seen = [await spread(ports[0], 90), await spread(ports[1], 90)];
  expect(seen.map(({ admitted, pids }) => [admitted, pids.size])).toEqual([
    [50, 3],
    [50, 3],
  ]);
  for (const pid of seen[0].pids) process.kill(pid, 'SIGKILL');
  await expect.poll(() => output().match(/listening/g).length).toBe(9);
  const after = await spread(ports[0], 90);
  expect([after.admitted, [...after.pids].filter((pid) => !seen[0].pids.has(pid)).length]).toEqual([
    0, 3,
  ]);
});
