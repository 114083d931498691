import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['src/**/*.test.{ts,tsx}'], setupFiles: ['src/host/testing/setup.ts'], testTimeout: 120_000 },
});
