import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { distPath } from './paths';

/** Bytecode is good only for the runtime that made it. */
const folder = distPath('code-cache', `${process.version}-${process.platform}-${process.arch}`);

/**
 * Has the bundle's chunks loaded from the bytecode that the build saved, since compiling them is about half of a short
 * command's time and Node 20 has no cache of its own. A chunk's name holds the hash of its text, so none can be stale.
 */
export function useCodeCache(): void {
  const recording = process.env.SONDE_RECORD_CODE_CACHE === '1';
  if (!recording && !existsSync(folder)) return;
  const { extensions } = createRequire(import.meta.url);
  const loadPlainly = extensions['.js'];
  const scripts = new Map<string, Script>();

  extensions['.js'] = (module, filename) => {
    const saved = join(folder, `${basename(filename)}.bin`);
    const cachedData = existsSync(saved) ? readFileSync(saved) : undefined;
    if (dirname(filename) !== distPath() || !(cachedData || recording)) return loadPlainly(module, filename);
    const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(source, { filename, cachedData });
    scripts.set(saved, script);
    script.runInThisContext()(module.exports, (id: string) => module.require(id), module, filename, dirname(filename));
  };

  if (!recording) return;
  // At the end, so that the functions which were compiled on first use are in it too.
  process.on('exit', () => {
    mkdirSync(folder, { recursive: true });
    scripts.forEach((script, saved) => writeFileSync(saved, script.createCachedData()));
  });
}
