import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/search/*.test.ts'],
    testTimeout: 300_000,
    maxWorkers: 1,
    expect: { poll: { timeout: 120_000 } },
  },
});
