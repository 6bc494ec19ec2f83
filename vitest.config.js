import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const packages = fileURLToPath(new URL('packages', import.meta.url));

const ALL = ['packages/*/src/**/*.test.ts', 'test/**/*.test.js'];
/** Long faults, installs and whole matrices. `pnpm test:slow` runs them. */
const SLOW = ['packages/*/src/**/*.slow.test.ts', 'test/**/*.slow.test.js'];

const project = (name, files) => ({
  // Unit tests run on the source. Tests under test/ import `tallyring`, the build, as users do.
  resolve: {
    alias: [
      { find: /^@tallyring\/(\w+)\/(internal.*)$/, replacement: `${packages}/$1/src/$2.ts` },
      { find: /^@tallyring\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
    ],
  },
  test: {
    name,
    ...files,
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 15_000 } },
  },
});

export default defineConfig({
  test: {
    globalSetup: 'test/support/programs.js',
    // The default leaves a core idle, though most suites wait on servers.
    maxWorkers: '100%',
    projects: [
      project('quick', { include: ALL, exclude: [...SLOW, '**/node_modules/**', '**/.cache/**'] }),
      project('slow', { include: SLOW, exclude: ['**/node_modules/**', '**/.cache/**'] }),
    ],
  },
});
