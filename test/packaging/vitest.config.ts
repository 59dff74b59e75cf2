import { defineConfig } from 'vitest/config';

/** These install and pack the whole product, so they are kept out of `npm test`. */
export default defineConfig({
  test: { include: ['test/packaging/*.check.ts'], testTimeout: 900_000, fileParallelism: false },
});
