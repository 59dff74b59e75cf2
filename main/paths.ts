import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** This file is in main/ and its bundle in dist/, so from either the package is one folder up. */
const packageFolder = join(dirname(fileURLToPath(import.meta.url)), '..');

/** A built file, such as `kernels.wasm`. */
export function distPath(...names: string[]): string {
  return join(packageFolder, 'dist', ...names);
}
