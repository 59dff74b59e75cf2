import { availableParallelism } from 'node:os';

/** The pipeline through a factor's dense part keeps about this many threads busy. */
export const MOST_THREADS = 8;

/** SONDE_THREADS, or all of the machine's. */
export function usableCores(): number {
  const asked = Math.floor(Number(process.env.SONDE_THREADS));
  return asked >= 1 ? asked : availableParallelism();
}
