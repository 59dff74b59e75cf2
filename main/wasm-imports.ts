import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Plugin } from 'vite';

/** Lets a package import a WebAssembly module. Vite's own support awaits at the top level, which CommonJS cannot. */
export function wasmImports(): Plugin {
  return {
    name: 'wasm-imports',
    enforce: 'pre',
    load: {
      filter: { id: /node_modules.*_bg\.wasm$/ },
      handler(path) {
        const bytes = readFileSync(path);
        const module = new WebAssembly.Module(bytes);
        const glue = WebAssembly.Module.imports(module)[0].module;
        const names = WebAssembly.Module.exports(module).map(({ name }) => name);
        return `import * as glue from ${JSON.stringify(resolve(dirname(path), glue))};
          const code = new WebAssembly.Module(Buffer.from('${bytes.toString('base64')}', 'base64'));
          const late = new Proxy({}, { get: (_, name) => (...values) => glue[name](...values) });
          export const { ${names.join(', ')} } = new WebAssembly.Instance(code, { '${glue}': late }).exports;`;
      },
    },
  };
}
