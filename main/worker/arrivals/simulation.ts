import type { SyntheticReport } from '../../../core/contract/arrivals';
import { runDrift, type DriftErrors } from '../../../core/evaluation/arrivals/drift';
import { runConvergence, runSynthetic, type Family } from '../../../core/evaluation/arrivals/synthetic';
import type { JobContext } from '../context';

export function simulate(
  { family, realisations, seed }: { family: Family; realisations: number; seed: number },
  { monitor }: JobContext,
): Omit<SyntheticReport, 'drift'> {
  return { results: runSynthetic(family, realisations, seed, monitor), convergence: runConvergence(family, seed) };
}

export function drift({ seed }: { seed: number }): DriftErrors {
  return runDrift(seed);
}
