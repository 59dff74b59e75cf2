import { join } from 'node:path';

/** A file of an installed package, whether or not the package exports it. */
export function packageFile(path: string): string {
  return join(import.meta.dirname, '..', 'node_modules', path);
}
