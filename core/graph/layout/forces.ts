import { addScaled, dot, sum } from '../../linalg/vectors';
import { createPoints, level, transform, type Links, type Points } from './points';
import { Repulsion } from './repulsion';

const MOMENTUM = 0.85;
/** The longest move of one step, in mean edge lengths. */
const STEP_LIMIT = 0.6;
/** Gravity is this much stronger down than across, so that the picture comes out wide. */
const FLATTENING = 1.8;
/** After this many steps the push has spread the nodes out, and it shows whether springs can sort them. */
const TRIAL_STEPS = 8;
/** In a tangle the mean edge is longer than this share of the nodes' typical distance from the centre. */
const TANGLE_REACH = 0.3;
/** Fewer nodes than this can be told apart even in a tangle, and are best left evenly spread. */
const SMALLEST_TANGLE = 3000;
/** Much below the root of this length, an edge is a spring under either energy. */
const SLACK = 0.03;

interface Energy {
  /** Edges cost d and not ½ d², as in Noack's LinLog model. A long one then pulls no harder than a short one. */
  linear: boolean;
  /** The share of the push that gravity, not the edges, holds in. It draws in tendrils that would shrink the rest. */
  gravity: number;
  /** It grows with the degree, so that hubs clear room for their neighbours. */
  massOf(degree: number): number;
  /** The share of the way to its resting place that a node goes in one step. */
  pace: number;
}

const SPRINGS: Energy = { linear: false, gravity: 0.7, massOf: (degree) => (degree + 1) ** 0.8, pace: 0.5 };
/** Where most edges are long, as in a social network, springs leave an even disc. This draws its communities apart. */
const CLUSTERS: Energy = { linear: true, gravity: 0.42, massOf: (degree) => degree ** 0.9, pace: 0.75 };

/** Moves the points to where edges are short and nodes apart. */
export function relax(links: Links, points: Points, steps: number, onStep: (step: number) => void): void {
  if (steps === 0) return;
  level(points);
  transform(points, 1 / meanEdgeLength(links, points));
  let advance = descent(links, points, SPRINGS);
  for (let step = 0; step < steps; step++) {
    onStep(step);
    if (step === TRIAL_STEPS && isTangled(links, points)) advance = descent(links, points, CLUSTERS);
    advance(Math.min(1, (3 * (steps - step)) / steps));
  }
}

/**
 * Gives a gradient step with momentum on ½ Σ_edges d² + ½ g Σ mᵢ rᵢ² − k Σ_pairs mᵢ mⱼ log d. Each node's step is
 * divided by the stiffness of its springs, so hubs and leaves settle at the same pace.
 */
function descent(links: Links, points: Points, { linear, gravity, massOf, pace }: Energy): (cooling: number) => void {
  const { offsets, indices } = links;
  const { x, y } = points;
  const masses = x.map((_, node) => massOf(offsets[node + 1] - offsets[node]));
  // At rest Σ_edges d² + g Σ mᵢ rᵢ² = k Σ_pairs mᵢ mⱼ, so this k holds edges at a length of about 1.
  const virial = (offsets[x.length] - offsets[0]) / 2 / (1 - gravity);
  const k = (2 * virial) / (sum(masses) ** 2 - dot(masses, masses));
  const repulsion = new Repulsion(masses);
  const softRadius = 0.3 / Math.sqrt(x.length);
  const [push, velocity] = [createPoints(x.length), createPoints(x.length)];
  return (cooling) => {
    repulsion.compute(points, softRadius, push);
    const g = (gravity * virial) / momentOf(points, masses);
    for (let node = 0; node < x.length; node++) {
      let forceX = masses[node] * (k * push.x[node] - g * x[node]);
      let forceY = masses[node] * (k * push.y[node] - g * FLATTENING * y[node]);
      let stiffness = g * FLATTENING * masses[node];
      for (let at = offsets[node], end = offsets[node + 1]; at < end; at++) {
        const dx = x[indices[at]] - x[node];
        const dy = y[indices[at]] - y[node];
        const spring = linear ? 1 / Math.sqrt(SLACK + dx * dx + dy * dy) : 1;
        forceX += spring * dx;
        forceY += spring * dy;
        stiffness += spring;
      }
      const moveX = cooling * (MOMENTUM * velocity.x[node] + (pace * forceX) / stiffness);
      const moveY = cooling * (MOMENTUM * velocity.y[node] + (pace * forceY) / stiffness);
      const brake = Math.min(1, STEP_LIMIT / Math.sqrt(moveX * moveX + moveY * moveY));
      velocity.x[node] = brake * moveX;
      velocity.y[node] = brake * moveY;
    }
    addScaled(x, 1, velocity.x);
    addScaled(y, 1, velocity.y);
  };
}

function isTangled(links: Links, points: Points): boolean {
  const { x, y } = points;
  const radius = Math.sqrt((dot(x, x) + dot(y, y)) / x.length);
  return x.length >= SMALLEST_TANGLE && meanEdgeLength(links, points) > TANGLE_REACH * radius;
}

function momentOf({ x, y }: Points, masses: Float64Array): number {
  let moment = 0;
  for (let node = 0; node < x.length; node++) moment += masses[node] * (x[node] ** 2 + FLATTENING * y[node] ** 2);
  return moment;
}

export function meanEdgeLength({ offsets, indices }: Links, { x, y }: Points): number {
  let total = 0;
  for (let node = 0; node < x.length; node++) {
    for (let at = offsets[node]; at < offsets[node + 1]; at++) {
      total += Math.sqrt((x[indices[at]] - x[node]) ** 2 + (y[indices[at]] - y[node]) ** 2);
    }
  }
  return total / (offsets[x.length] - offsets[0]);
}
