import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { wasmImports } from './wasm-imports.ts';

const here = (path: string): string => join(import.meta.dirname, path);
const outDir = here('../dist');

/** Marks the scripts as CommonJS, and removes those of an earlier run. The rest of dist/ belongs to other builds. */
function ownScripts(): Plugin {
  return {
    name: 'own-scripts',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'package.json', source: JSON.stringify({ type: 'commonjs' }) });
    },
    writeBundle(_, bundle) {
      for (const name of readdirSync(outDir)) if (name.endsWith('.js') && !(name in bundle)) rmSync(join(outDir, name));
    },
  };
}

export default defineConfig({
  plugins: [ownScripts(), wasmImports()],
  // Everything is bundled, so Sonde starts without resolving any package, and the installers hold no node_modules.
  ssr: { noExternal: true, external: ['electron', 'bufferutil', 'utf-8-validate'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir,
    emptyOutDir: false,
    license: { fileName: 'notices/main.md' },
    rolldownOptions: {
      input: {
        cli: here('hosts/cli/entry.ts'),
        start: here('hosts/start.ts'),
        electron: here('hosts/electron/entry.ts'),
        'electron-service': here('hosts/electron/service-entry.ts'),
        worker: here('worker/entry.ts'),
        'kernel-helper': here('worker/kernel-helper.ts'),
      },
      // CommonJS loads faster than modules do.
      output: {
        format: 'cjs',
        dynamicImportInCjs: false,
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
      },
    },
  },
});
