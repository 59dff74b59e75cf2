interface Point {
  readonly x: number;
  readonly y: number;
}

/**
 * Where `f` changes sign between `from` and `to`, to within `tolerance`, by Brent's method: interpolation for as long
 * as it shrinks the steps fast enough, and bisection otherwise, so `f` may jump.
 */
export function findSignChange(f: (x: number) => number, from: Point, to: number, tolerance: number): number {
  let previous = from;
  let opposite = from;
  let best: Point = { x: to, y: f(to) };
  let step = to - from.x;
  let stepBefore = step;
  for (let round = 0; round < 200; round++) {
    if (Math.abs(opposite.y) < Math.abs(best.y)) [previous, best, opposite] = [best, opposite, best];
    const least = tolerance / 2 + 2 * Number.EPSILON * Math.abs(best.x);
    const half = (opposite.x - best.x) / 2;
    if (best.y === 0 || Math.abs(half) <= least) break;

    const promising = Math.abs(stepBefore) > least && Math.abs(best.y) < Math.abs(previous.y);
    const guess = promising ? interpolate(previous, best, opposite) : NaN;
    const safe = guess * half >= 0 && 2 * Math.abs(guess) < Math.min(Math.abs(stepBefore), 3 * Math.abs(half) - least);
    [stepBefore, step] = safe ? [step, guess] : [half, half];

    const x = best.x + (Math.abs(step) > least ? step : Math.sign(half) * least);
    [previous, best] = [best, { x, y: f(x) }];
    if (best.y > 0 === opposite.y > 0) {
      opposite = previous;
      step = stepBefore = best.x - previous.x;
    }
  }
  return best.x;
}

/** The step from `b` to the zero of x as a polynomial in y through the points: a line if two of them coincide. */
function interpolate(a: Point, b: Point, c: Point): number {
  const secant = (-b.y * (a.x - b.x)) / (a.y - b.y);
  if (a === c) return secant;
  return (secant * c.y) / (c.y - a.y) + ((c.x - b.x) * a.y * b.y) / ((c.y - a.y) * (c.y - b.y));
}
