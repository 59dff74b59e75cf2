import { defineConfig } from 'vitest/config';
import { wasmImports } from './main/wasm-imports.ts';

export default defineConfig({
  // Node 20 has no `using` declarations.
  oxc: { target: 'node20' },
  plugins: [wasmImports()],
  test: {
    server: { deps: { inline: ['chardetng-wasm'] } },
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    testTimeout: 60_000,
  },
});
