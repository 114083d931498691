import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.{ts,tsx}'],
    setupFiles: ['src/host/testing/setup.ts'],
    testTimeout: 120_000,
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: '100%',
  },
});
