import { totalmem } from 'node:os';
import { Worker } from 'node:worker_threads';
import { MAXIMUM_PAGES } from '../../core/linalg/arena';
import { Engine, type Kernels } from '../../core/linalg/engine';
import { MOST_THREADS, usableCores } from '../cores';
import { kernelModule } from '../kernel-module';
import { distPath } from '../paths';

export interface KernelSetup {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
}

export interface EngineOptions {
  /** Including the caller's own. Results do not depend on it. */
  readonly threads?: number;
}

export function instantiateKernels({ module, memory }: KernelSetup): Kernels {
  let words = new Int32Array(memory.buffer);
  const wordsUpTo = (address: number): Int32Array =>
    address < words.byteLength ? words : (words = new Int32Array(memory.buffer));
  const host = {
    sleep: (address: number, value: number, limit: number) =>
      Atomics.wait(wordsUpTo(address), address / 4, value, limit),
    wake: (address: number) => Atomics.notify(wordsUpTo(address), address / 4),
  };
  return new WebAssembly.Instance(module, { env: { memory }, host }).exports as unknown as Kernels;
}

/** An engine for the calling thread. Its helper threads start with the first large job, and end with the caller. */
export function startEngine({ threads = Math.min(usableCores(), MOST_THREADS) }: EngineOptions = {}): Engine {
  const setup: KernelSetup = {
    module: kernelModule(),
    memory: new WebAssembly.Memory({ initial: 1, maximum: MAXIMUM_PAGES, shared: true }),
  };
  const start = (): void => {
    for (let thread = 1; thread < threads; thread++) {
      new Worker(distPath('kernel-helper.js'), { workerData: { ...setup, thread } }).unref();
    }
  };
  const machineBytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return new Engine(instantiateKernels(setup), setup.memory, { count: threads - 1, start }, machineBytes);
}
