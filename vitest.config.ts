import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Node 20 has no `using` declarations.
  oxc: { target: 'node20' },
  test: { include: ['test/**/*.test.ts'], setupFiles: ['test/support/seed.ts'], testTimeout: 60_000 },
});
