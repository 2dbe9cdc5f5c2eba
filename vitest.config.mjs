import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{apps,libs,tools}/*/src/**/*.test.ts'],
    // Many files start real servers, and two such stacks fill a two-core machine.
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 180_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 50 } },
  },
});
