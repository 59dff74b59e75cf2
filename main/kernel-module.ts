import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { distPath } from './paths';

const KEY = 'sonde-kernels';

/**
 * The compiled kernels, which threads started afterwards inherit. Their fused multiply-add is behind a flag in Node 20.
 * Flags belong to the whole process and void its code caches, so only the first thread sets it, and only for a moment.
 */
export function kernelModule(): WebAssembly.Module {
  const inherited = getEnvironmentData(KEY) as WebAssembly.Module | undefined;
  if (inherited) return inherited;
  const needsFlag = process.versions.node.startsWith('20.');
  if (needsFlag) setFlagsFromString('--experimental-wasm-relaxed-simd');
  const module = new WebAssembly.Module(readFileSync(distPath('kernels.wasm')));
  if (needsFlag) setFlagsFromString('--no-experimental-wasm-relaxed-simd');
  setEnvironmentData(KEY, module);
  return module;
}
