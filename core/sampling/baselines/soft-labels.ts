import * as z from 'zod';
import { weightedDegrees } from '../../graph/graph';
import { laplacian } from '../../graph/laplacians';
import { observeNode } from '../../linalg/downdate';
import { factorize } from '../../linalg/factorize';
import { parameter } from '../../parameters';
import { sequentialSampler } from '../sequential';
import { isPositive, prevalenceParameter } from './search';

/**
 * Wang, Garnett and Schneider (2013). Each node is tied to a target t with strength p: a checked node to its label
 * with κ · degree, any other to the prevalence π with ω₀ · degree. With G = (L + diag p)⁻¹ and δ = (κ − ω₀) · degree,
 *
 *     f = G (p ∘ t)        score = f_v (1 + α max(0, Δ_v))
 *     Δ_v = ((G 1_U)_v − G_vv) ((κ − ω₀π) · degree_v − δ_v f_v) / (1 + δ_v G_vv)
 *
 * Δ_v is how much f would rise on the other unchecked nodes if v proved positive.
 */
export const softLabels = sequentialSampler({
  id: 'soft-labels',
  title: 'Soft labels with impact',
  adaptive: true,
  honours: [],
  parameters: z.object({
    impact: parameter(z.number().nonnegative().default(0.1), {
      title: 'Weight of impact (α)',
      description: 'How much it counts that a find would lead to others. 0 takes the likeliest node.',
    }),
    trust: parameter(z.number().gt(0).lt(1).default(0.5), {
      title: 'Trust in a label (η)',
      description: "The chance that a walk stops at a checked node and takes that node's label.",
    }),
    prevalence: prevalenceParameter,
  }),

  *picks(context, { impact, trust, prevalence }) {
    const { model, monitor, pool } = context;
    const { size } = model;
    const kappa = trust / (1 - trust);
    const omega = Math.min(1 / size, kappa / 2);
    // An isolated node is given a degree of 1, which leaves its f at π and its Δ at 0.
    const degrees = weightedDegrees(model.graph).map((degree) => degree || 1);
    const unchecked = new Float64Array(size).fill(1);
    const pull = degrees.map((degree) => omega * degree * prevalence);
    const record = (node: number, label: number | undefined): void => {
      unchecked[node] = 0;
      pull[node] = isPositive(context, label) ? kappa * degrees[node] : 0;
    };
    for (const { node, label } of context.checked) record(node, label);

    const matrix = laplacian(model.graph);
    degrees.forEach((degree, node) => (matrix.diagonal[node] += (unchecked[node] ? omega : kappa) * degree));
    using solver = factorize(model.engine, matrix, monitor);
    const variances = solver.inverseDiagonal(monitor);

    while (!pool.empty) {
      const [chance, reach] = [pull.slice(), unchecked.slice()];
      solver.solve([chance, reach], monitor);
      const node = pool.best((v) => {
        const delta = (kappa - omega) * degrees[v];
        const push = (kappa - omega * prevalence) * degrees[v] - delta * chance[v];
        const rise = ((reach[v] - variances[v]) * push) / (1 + delta * variances[v]);
        return chance[v] * (1 + impact * Math.max(0, rise));
      });
      record(node, yield { node, estimated: !solver.exact });
      observeNode(solver, variances, { node, variance: 1 / ((kappa - omega) * degrees[node]) }, monitor);
    }
  },
});
