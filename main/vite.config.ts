import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

const here = (path: string): string => join(import.meta.dirname, path);
const outDir = here('../dist');

/** dist/ is shared with the other builds, so only the scripts of an earlier run of this one are removed. */
function removeOlderScripts(): Plugin {
  return {
    name: 'remove-older-scripts',
    writeBundle(_, bundle) {
      for (const name of readdirSync(outDir)) if (name.endsWith('.js') && !(name in bundle)) rmSync(join(outDir, name));
    },
  };
}

export default defineConfig({
  plugins: [removeOlderScripts()],
  // Everything is bundled, so an installed Sonde has no dependencies and starts without resolving any.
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
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
