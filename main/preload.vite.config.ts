import { defineConfig } from 'vite';

/** A sandboxed preload script has to be one CommonJS file. */
export default defineConfig({
  build: {
    outDir: '../dist',
    emptyOutDir: false,
    minify: false,
    lib: { entry: 'hosts/electron/preload.ts', formats: ['cjs'], fileName: () => 'preload.cjs' },
    rolldownOptions: { external: ['electron'] },
  },
});
