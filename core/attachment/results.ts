import type { MethodId } from './methods';

/** How the unconditioned model came out. For ratings, whose users each have one, the numbers are means over users. */
export interface AttachmentFit {
  /** The cost at the start and after each step of Algorithm 1, or the dual solver's lower bound at each price. */
  readonly trace: readonly number[];
  readonly traced: 'cost' | 'bound';
  readonly cost: number;
  /** (cost − lower bound) / cost. Only the dual solver has a bound. */
  readonly gap: number | null;
  /** The three parts of a random draw's squared error on the training arrivals: e², v and S. */
  readonly squaredBias: number;
  readonly valueVariance: number;
  readonly attachmentVariance: number;
  readonly muP: number;
  readonly muW: number;
  /** The cost is convex in p when μp reaches this. */
  readonly convexityBound: number;
  readonly filter: readonly number[];
  /** The one value that it predicts. */
  readonly prediction: number;
  /** Σp */
  readonly expectedLinks: number;
  readonly warnings: readonly string[];
}

/** Errors on the test arrivals. For ratings, MAE is averaged over users and RMSE is pooled. */
export interface MethodScore {
  readonly method: MethodId | 'default';
  readonly title: string;
  readonly mae: number;
  readonly rmse: number;
  /** MAE in each of the evaluation's density groups. */
  readonly maeByDensity: readonly number[];
  /** The validation error, in the chosen metric, of the methods that competed for the default. */
  readonly validation: number | null;
}

/** The spread of one method's absolute errors in one density group (of each user's MAE, for ratings). */
export interface Violin {
  readonly method: MethodId | 'default';
  readonly title: string;
  readonly group: number;
  readonly quartiles: readonly [number, number, number];
  /** Pairs of an error and the density there, which peaks at 1. */
  readonly outline: readonly (readonly [number, number])[];
}

export interface Evaluation {
  /** For ratings, the first three count ratings of the users who take part. */
  readonly counts: { existing: number; training: number; test: number; users?: number };
  readonly metric: 'mae' | 'rmse';
  /** The title of the default predictor, chosen by validation. */
  readonly winner: string;
  /** Plain sentences that name the winner and set it beside the mean and the median. */
  readonly verdict: string;
  /** The default first, then the mean and the median. Empty when there is no test arrival. */
  readonly results: readonly MethodScore[];
  readonly level: number;
  /** For a typical test arrival. Null when there are too few training arrivals for an interval. */
  readonly halfWidth: number | null;
  /** The share of test values inside their intervals. */
  readonly coverage: number | null;
  /** What density means here, and the names of up to three groups from sparse to dense. */
  readonly density: { readonly measure: string; readonly groups: readonly string[] };
  readonly violins: readonly Violin[];
}

export interface LikelyLink {
  readonly id: string;
  /** An item's title, or the id. */
  readonly name: string;
  readonly probability: number;
  readonly weight: number;
  readonly known: boolean;
  /** The value at the other end. */
  readonly value: number;
}

export interface Prediction {
  readonly id: string;
  /** A new item's title, where it has one besides its id. */
  readonly title?: string;
  /** Whose rating is predicted. */
  readonly user?: string;
  readonly value: number;
  /** The title of the predictor that won validation for this kind of evidence. */
  readonly predictor: string;
  /** Null when there are too few training arrivals. */
  readonly interval: readonly [number, number] | null;
  readonly mean: number;
  readonly median: number;
  readonly attachmentVariance: number;
  readonly residualVariance: number;
  /** What the analyst should know about this number; often empty. */
  readonly note: string;
  /** Its known links, then its likeliest others. */
  readonly links: readonly LikelyLink[];
}

/** The unconditioned p and w of the nodes that have them. For ratings, each item's means over the users who rated it. */
export interface NodeAttachment {
  readonly ids: readonly string[];
  readonly p: Float64Array;
  readonly w: Float64Array;
}

/** How much an arrival changes the filter's output on a node. */
export interface Effect {
  readonly id: string;
  readonly change: number;
}
