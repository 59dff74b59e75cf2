import type { Dense } from '../linalg/dense';

/** Each node's likeliest classes, best first, `width` places a node. Unused places hold class −1. */
export interface Ranking {
  readonly width: number;
  readonly classes: Int32Array;
  readonly probabilities: Float32Array;
}

/** What the probabilities leave short of 1 belongs to the other classes, those not yet seen among them. */
export function likelyClasses(
  { ranking }: { readonly ranking: Ranking },
  node: number,
): { label: number; probability: number }[] {
  const first = node * ranking.width;
  return Array.from(ranking.classes.subarray(first, first + ranking.width), (label, place) => ({
    label,
    probability: ranking.probabilities[first + place],
  })).filter(({ label }) => label >= 0);
}

/** Only a node's leading classes are kept, so that the estimates do not grow with the number of classes. */
const WIDTH = 6;

/** Column k of the chances is that of the class `labelOf[k]`. Chances equal to within rounding keep that order. */
export function rankClasses({ rows, columns, values }: Dense, labelOf: readonly number[]): Ranking {
  const width = Math.min(WIDTH, columns);
  const classes = new Int32Array(rows * width).fill(-1);
  const probabilities = new Float32Array(rows * width).fill(-1);
  for (let row = 0, first = 0; row < rows; row++, first += width) {
    for (let k = 0; k < columns; k++) {
      const chance = values[row * columns + k];
      const beaten = chance * (1 - 2e-7);
      let at = first + width - 1;
      if (probabilities[at] >= beaten) continue;
      for (; at > first && probabilities[at - 1] < beaten; at--) {
        classes[at] = classes[at - 1];
        probabilities[at] = probabilities[at - 1];
      }
      classes[at] = labelOf[k];
      probabilities[at] = chance;
    }
  }
  return { width, classes, probabilities };
}
