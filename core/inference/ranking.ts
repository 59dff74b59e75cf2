/** For each row, the `width` classes of largest score, best first. Unused places hold class −1. */
export class TopClasses {
  readonly classes: Int32Array;
  readonly scores: Float64Array;

  constructor(
    readonly rows: number,
    readonly width: number,
  ) {
    this.classes = new Int32Array(rows * width).fill(-1);
    this.scores = new Float64Array(rows * width);
  }

  /** Offer each class at most once a row. Scores equal to within rounding keep the order of their offers. */
  offer(row: number, label: number, score: number): void {
    const { classes, scores, width } = this;
    const first = row * width;
    const beaten = score - 1e-10 * Math.abs(score);
    let at = first + width - 1;
    if (classes[at] >= 0 && scores[at] >= beaten) return;
    for (; at > first && (classes[at - 1] < 0 || scores[at - 1] < beaten); at--) {
      classes[at] = classes[at - 1];
      scores[at] = scores[at - 1];
    }
    classes[at] = label;
    scores[at] = score;
  }

  /** How many of the row's places are used. */
  length(row: number): number {
    let length = this.width;
    while (length > 0 && this.classes[row * this.width + length - 1] < 0) length--;
    return length;
  }

  /** Each row's lead of its best score over the next; 0 with fewer than two classes. */
  leads(): Float64Array {
    const { classes, scores, width } = this;
    const leads = new Float64Array(this.rows);
    for (let row = 0; row < leads.length && width > 1; row++) {
      if (classes[row * width + 1] >= 0) leads[row] = scores[row * width] - scores[row * width + 1];
    }
    return leads;
  }
}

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
