import { availableParallelism } from 'node:os';

/** SONDE_THREADS, or all of the machine's. */
export function usableCores(): number {
  const asked = Math.floor(Number(process.env.SONDE_THREADS));
  return asked >= 1 ? asked : availableParallelism();
}
