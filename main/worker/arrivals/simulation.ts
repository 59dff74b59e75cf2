import type { SyntheticReport } from '../../../core/contract/arrivals';
import { runDrift } from '../../../core/workflows/arrivals/synthetic/drift';
import { families, runConvergence, runSynthetic } from '../../../core/workflows/arrivals/synthetic/experiments';
import type { JobContext } from '../context';

export function simulate(
  { realisations, seed }: { realisations: number; seed: number },
  { monitor }: JobContext,
): SyntheticReport {
  return {
    results: families.flatMap((family) => runSynthetic(family, realisations, seed, monitor)),
    drift: runDrift(seed),
    convergence: families.flatMap((family) => runConvergence(family, seed)),
  };
}
