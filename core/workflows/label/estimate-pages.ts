import type { Estimates } from '../../goals/estimates';

type NodeArray = Uint8Array | Int32Array | Float32Array | Float64Array;

/** The estimates of a run of nodes. Sent whole, those of a large graph would hold up the window. */
export interface EstimatesPage {
  /** Names the computation, of which later pages must be too. */
  inputs: string;
  /** How many nodes there are in all. */
  size: number;
  part: Estimates;
}

/** Replaces each array that has `width` entries for every node. They are met in the same order every time. */
function mapNodeArrays(estimates: Estimates, replace: (array: NodeArray, width: number) => NodeArray): Estimates {
  const swap = <Values extends NodeArray>(array: Values, width = 1): Values => replace(array, width) as Values;
  const evidence = swap(estimates.evidence);
  if (estimates.kind === 'values') {
    const keys = ['mean', 'expected', 'deviation', 'lower', 'upper', 'chanceAbove'] as const;
    return {
      ...estimates,
      evidence,
      ...Object.fromEntries(keys.map((key) => [key, estimates[key] && swap(estimates[key])])),
    };
  }
  const { width, classes, probabilities } = estimates.ranking;
  return {
    ...estimates,
    evidence,
    predicted: swap(estimates.predicted),
    confidence: swap(estimates.confidence),
    ranking: { width, classes: swap(classes, width), probabilities: swap(probabilities, width) },
  };
}

export function sliceEstimates(estimates: Estimates, from: number, to: number): Estimates {
  return mapNodeArrays(estimates, (array, width) => array.slice(from * width, to * width));
}

/** Fetches the pages after the first, and puts them together. */
export async function joinEstimates(
  { size, part: first }: EstimatesPage,
  partFrom: (node: number) => Promise<Estimates>,
): Promise<Estimates> {
  if (first.evidence.length === size) return first;
  const arrays: NodeArray[] = [];
  const whole = mapNodeArrays(first, (array, width) => {
    const Kind = array.constructor as new (length: number) => NodeArray;
    return (arrays[arrays.length] = new Kind(size * width));
  });
  for (let from = 0; from < size;) {
    const part = from === 0 ? first : await partFrom(from);
    let at = 0;
    mapNodeArrays(part, (array, width) => (arrays[at++].set(array, from * width), array));
    from += part.evidence.length;
  }
  return whole;
}
