import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const packages = fileURLToPath(new URL('packages', import.meta.url));

export default defineConfig({
  // Unit tests run on the source. Tests under test/ import `tallyring`, the build, as users do.
  resolve: {
    alias: [
      { find: /^@tallyring\/(\w+)\/internal$/, replacement: `${packages}/$1/src/internal.ts` },
      { find: /^@tallyring\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
    ],
  },
  test: {
    include: ['packages/*/src/**/*.test.ts', 'test/**/*.test.js'],
    globalSetup: 'test/support/programs.js',
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 15_000 } },
  },
});
