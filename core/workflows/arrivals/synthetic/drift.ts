import { mean } from '../../../linalg/statistics';
import { attachmentSettings } from '../../../attachment/settings';
import { afterArrivals, constantOf, trainUnconditioned } from '../../../attachment/unconditioned';
import { gridGraph } from '../../../graph/generators';
import { rowsFromVectors, sparseDot } from '../../../linalg/sparse';
import { unmonitored } from '../../../monitor';
import { createRandom } from '../../../random';
import { drawLinks } from './experiments';

const NODES = 100;
const TRAINING = 100;
const ARRIVALS = 600;

/** The mean squared error of a model that never learns again, one that forgets nothing, and one with γ = 0.98. */
export interface DriftErrors {
  readonly frozen: number;
  readonly remembering: number;
  readonly forgetting: number;
}

/** Arrivals move their links from the low half of a signal to the high half. Each is predicted, and then absorbed. */
export function runDrift(seed: number): DriftErrors {
  const random = createRandom(seed);
  const x = Float64Array.from({ length: NODES }, (_, node) => (2 * node) / (NODES - 1) - 1);
  const links = Array.from({ length: ARRIVALS }, (_, t) => {
    const lean = (2 * t) / (ARRIVALS - 1) - 1;
    return drawLinks(
      x.map((value) => 0.03 * (1 + lean * Math.sign(value))),
      random,
    );
  });
  const values = Float64Array.from(links, (row) => sparseDot(row, x));
  const settings = attachmentSettings.parse({ filter: '1', centre: 'zero', linkWeights: 'raw' });
  const episode = {
    adjacency: gridGraph(NODES, 1),
    x,
    links: rowsFromVectors(links.slice(0, TRAINING)),
    values: values.subarray(0, TRAINING),
    others: { sum: 0, count: NODES },
  };
  const [trained] = trainUnconditioned([episode], settings, unmonitored);

  function errorWith(memory?: number): number {
    let model = trained;
    const errors = values.subarray(TRAINING).map((value, t) => {
      const error = (constantOf(model) - value) ** 2;
      const arrival = { links: links[TRAINING + t], value, measured: true, joins: false };
      if (memory) model = afterArrivals(model, [arrival], { ...settings, memory });
      return error;
    });
    return mean(errors);
  }

  return { frozen: errorWith(), remembering: errorWith(1), forgetting: errorWith(0.98) };
}
