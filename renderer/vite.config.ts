import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';

export default defineConfig({
  // The browser host serves the page under its token.
  base: './',
  plugins: [vue()],
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    // The least versions that docs/installing.md promises.
    target: ['chrome125', 'firefox128', 'safari18'],
    reportCompressedSize: false,
    // The files come from the same disk, so their size costs no download.
    chunkSizeWarningLimit: 4000,
    license: { fileName: 'notices.md' },
  },
});
