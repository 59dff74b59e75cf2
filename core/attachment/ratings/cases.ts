import type { SparseVector } from '../../linalg/sparse';
import type { Monitor } from '../../monitor';
import { remembered } from '../arrays';
import type { PredictorInputs } from '../model-selector';
import { leadingBlock, type Block } from '../conditioning';
import type { Columns } from '../filter';
import type { MethodId } from '../methods';
import { createFeatures } from '../kernel-attachment';
import type { Histories, Profile } from './histories';
import { applySlopes } from './taste';

/** Ratings to predict: pairs of a user and an item that is new to the histories, with each user's pairs together. */
export interface Pairs {
  readonly users: Int32Array;
  readonly items: Int32Array;
  /** Absent when the items' attributes are not known. */
  readonly pointOf?: (item: number) => Float64Array;
}

/** The pairs as their users' graphs see them, whatever is known of the items' ratings. */
export interface Cases extends Pairs {
  readonly mean: Float64Array;
  readonly median: Float64Array;
  readonly level: Float64Array;
  /** By precision, for each column of the profiles' kernel. */
  readonly features?: readonly Columns[];
}

export function describeCases(
  pairs: Pairs,
  taps: number,
  withProfile: (user: number, use: (profile: Profile) => void) => void,
  monitor: Monitor,
): Cases {
  const { users, items, pointOf } = pairs;
  const [mean, median, level] = [0, 1, 2].map(() => new Float64Array(users.length));
  const features = pointOf && createFeatures(taps + 1, users.length);
  for (let row = 0; row < users.length;) {
    monitor.progress('Comparing attributes', row / users.length);
    monitor.checkpoint();
    const user = users[row];
    withProfile(user, (profile) => {
      for (; users[row] === user; row++) {
        mean[row] = profile.mean;
        median[row] = profile.median;
        level[row] = profile.level;
        if (features) profile.kernel!.describe(pointOf(items[row]), features, row);
      }
    });
  }
  return { ...pairs, mean, median, level, features };
}

export interface RatingEvidence {
  readonly attributes: boolean;
  /** Absent when no rating is known. */
  readonly ratersOf?: (item: number) => SparseVector;
}

export interface RatingInputs extends PredictorInputs {
  /** The blocks of the conditioned model, apart. */
  readonly blocks: ReadonlyMap<'attributes' | 'ratings', Block>;
}

export function ratingInputs(
  histories: Histories,
  cases: Cases,
  evidence: RatingEvidence,
  unconditioned: Float64Array,
): RatingInputs {
  const { attributes, ratersOf } = evidence;
  const blocks = new Map<'attributes' | 'ratings', Block>();
  if (attributes) blocks.set('attributes', leadingBlock(cases.features!.map((columns) => columns.slice(0, -1))));
  if (ratersOf) {
    const levelOf = remembered((item: number) => histories.levelOf(ratersOf(item)));
    blocks.set('ratings', leadingBlock([[Float64Array.from(cases.items, levelOf), cases.level]]));
  }
  const conditioned = new Map<MethodId, Block[]>();
  if (blocks.size > 0) {
    conditioned.set(!attributes ? 'ratings' : ratersOf ? 'attributes+ratings' : 'attributes', [...blocks.values()]);
    conditioned.set('taste', [tasteBlock(histories, cases, evidence)]);
  }
  const plain = new Map<MethodId, Float64Array>([
    ['mean', cases.mean],
    ['median', cases.median],
    ['unconditioned', unconditioned],
  ]);
  return { plain, conditioned, blocks, centre: cases.mean };
}

/** The taste model's parts, which add up to a prediction, and then what may correct it. The last is an attachment. */
function tasteBlock({ taste }: Histories, cases: Cases, { attributes, ratersOf }: RatingEvidence): Block {
  const pointOf = attributes ? cases.pointOf : undefined;
  const standingOf = remembered((item: number) => taste.standing(pointOf?.(item), ratersOf?.(item) ?? NO_RATERS));
  const prior = [1, 1, 1, 1, 0, 0, 0, 0];
  const columns = prior.map(() => new Float64Array(cases.users.length));
  cases.items.forEach((item, row) => {
    const { usual, liking, sensitivity } = taste.users[cases.users[row]];
    const { appeal, verdict, company, activity } = standingOf(item);
    const liked = pointOf ? applySlopes(liking, pointOf(item)) : 0;
    // Ratings crowd toward the top of their scale, so a bad sign counts for more than a good one.
    const curvature = (appeal + verdict + liked + company) ** 2 / Math.sqrt(taste.meanNoise);
    const parts = [
      usual - cases.mean[row],
      appeal,
      verdict,
      liked,
      sensitivity * (appeal + verdict),
      company,
      activity,
      curvature,
    ];
    for (let k = 0; k < parts.length; k++) columns[k][row] = parts[k];
  });
  if (!attributes) return { variants: [columns], prior };
  return { variants: cases.features!.map((own) => [...columns, own.at(-1)!]), prior: [...prior, 0] };
}

const NO_RATERS: SparseVector = { indices: [], values: [] };
