import { addScaled, dot, sum } from '../../linalg/vectors';
import { createPoints, level, transform, type Links, type Points } from './points';
import { Repulsion } from './repulsion';

const MOMENTUM = 0.85;
/** The longest move of one step, in mean edge lengths. */
const STEP_LIMIT = 0.6;
/** Gravity is this much stronger down than across, so that the picture comes out wide. */
const FLATTENING = 1.8;
/** The share of the push that gravity, not the edges, holds in. It draws in tendrils that would shrink the rest. */
const GRAVITY = 0.7;
/** A node's mass is (degree + 1) to this power, so that hubs clear room for their neighbours. */
const HUB_PUSH = 0.8;

/**
 * Lowers ½ Σ_edges d² + ½ g Σ mᵢ rᵢ² − k Σ_pairs mᵢ mⱼ log d by gradient steps with momentum. Each node's step is
 * divided by the stiffness of its springs, so hubs and leaves settle at the same pace.
 */
export function relax(links: Links, points: Points, steps: number, onStep: (step: number) => void): void {
  if (steps === 0) return;
  const { offsets, indices } = links;
  const { x, y } = points;
  const masses = x.map((_, node) => (offsets[node + 1] - offsets[node] + 1) ** HUB_PUSH);
  // At rest Σ_edges d² + g Σ mᵢ rᵢ² = k Σ_pairs mᵢ mⱼ, so this k holds edges at a length of about 1.
  const virial = (offsets[x.length] - offsets[0]) / 2 / (1 - GRAVITY);
  const k = (2 * virial) / (sum(masses) ** 2 - dot(masses, masses));
  const repulsion = new Repulsion(masses);
  const softRadius = 0.3 / Math.sqrt(x.length);
  const [push, velocity] = [createPoints(x.length), createPoints(x.length)];
  level(points);
  transform(points, 1 / meanEdgeLength(links, points));
  for (let step = 0; step < steps; step++) {
    onStep(step);
    repulsion.compute(points, softRadius, push);
    const cooling = Math.min(1, (3 * (steps - step)) / steps);
    const g = (GRAVITY * virial) / momentOf(points, masses);
    for (let node = 0; node < x.length; node++) {
      const degree = offsets[node + 1] - offsets[node];
      let forceX = masses[node] * (k * push.x[node] - g * x[node]) - degree * x[node];
      let forceY = masses[node] * (k * push.y[node] - g * FLATTENING * y[node]) - degree * y[node];
      for (let at = offsets[node], end = offsets[node + 1]; at < end; at++) {
        forceX += x[indices[at]];
        forceY += y[indices[at]];
      }
      const stiffness = 2 * (degree + g * FLATTENING * masses[node]);
      const moveX = cooling * (MOMENTUM * velocity.x[node] + forceX / stiffness);
      const moveY = cooling * (MOMENTUM * velocity.y[node] + forceY / stiffness);
      const brake = Math.min(1, STEP_LIMIT / Math.sqrt(moveX * moveX + moveY * moveY));
      velocity.x[node] = brake * moveX;
      velocity.y[node] = brake * moveY;
    }
    addScaled(x, 1, velocity.x);
    addScaled(y, 1, velocity.y);
  }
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
