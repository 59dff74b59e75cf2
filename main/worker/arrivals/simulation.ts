import type { SyntheticReport } from '../../../core/contract/arrivals';
import { runDrift } from '../../../core/evaluation/arrivals/drift';
import { families, runConvergence, runSynthetic } from '../../../core/evaluation/arrivals/synthetic';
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
