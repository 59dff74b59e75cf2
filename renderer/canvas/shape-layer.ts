import type { Shape } from '../../core/charts/graph/shapes';
import { drawShapes } from './draw-shapes';

/** Past this many changed shapes, clipping to them costs more than it saves. */
const MOST_PATCHES = 24;

type Circle = Extract<Shape, { kind: 'circle' }>;

export interface ShapeSheet {
  width: number;
  height: number;
  /** Device pixels to one of the view. */
  ratio: number;
  fontFamily: string;
}

/**
 * A canvas of shapes. An answer adds one ring and moves another, so where only a few circles have changed, only their
 * surroundings are painted again, however many marks there are.
 */
export class ShapeLayer {
  private sheet?: string;
  private drawn: readonly Shape[] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {}

  show(shapes: readonly Shape[], sheet: ShapeSheet): void {
    const { width, height, ratio, fontFamily } = sheet;
    const changed = JSON.stringify(sheet) === this.sheet ? changedCircles(this.drawn, shapes) : undefined;
    [this.sheet, this.drawn] = [JSON.stringify(sheet), shapes];
    if (changed?.length === 0) return;
    if (!changed) [this.canvas.width, this.canvas.height] = [width * ratio, height * ratio];
    const context = this.canvas.getContext('2d')!;
    context.save();
    if (changed) wipeAround(context, changed, ratio);
    context.scale(ratio, ratio);
    const isNeeded = (shape: Shape): boolean =>
      !changed || shape.kind !== 'circle' || changed.some((circle) => mayTouch(circle, shape));
    drawShapes(context, shapes.filter(isNeeded), fontFamily);
    context.restore();
  }
}

/** The shapes that one list has and the other lacks, if they are few and all circles. */
export function changedCircles(before: readonly Shape[], after: readonly Shape[]): Circle[] | undefined {
  const changed: Shape[] = [];
  for (let [old, fresh] = [0, 0]; old < before.length || fresh < after.length;) {
    const coming = after.slice(fresh, fresh + MOST_PATCHES);
    const skipped = old < before.length ? coming.findIndex((shape) => isSame(shape, before[old])) : coming.length;
    if (skipped < 0) changed.push(before[old]);
    else changed.push(...coming.slice(0, skipped));
    if (changed.length > MOST_PATCHES) return undefined;
    [old, fresh] = [old + 1, fresh + skipped + (old < before.length ? 1 : 0)];
  }
  return changed.every((shape) => shape.kind === 'circle') ? changed : undefined;
}

function isSame(one: Shape, other: Shape): boolean {
  const fields = Object.keys(one) as (keyof Shape)[];
  return fields.length === Object.keys(other).length && fields.every((field) => one[field] === other[field]);
}

/** With room for the stroke, its soft edge, and rounding to whole pixels. */
function reachOf({ radius, width = 1 }: Circle): number {
  return radius + width / 2 + 2;
}

function mayTouch(one: Circle, other: Circle): boolean {
  return Math.max(Math.abs(one.x - other.x), Math.abs(one.y - other.y)) <= reachOf(one) + reachOf(other) + 2;
}

/** Clears a square around each circle, and keeps later drawing inside them. They are whole pixels, or seams would show. */
function wipeAround(context: CanvasRenderingContext2D, circles: readonly Circle[], ratio: number): void {
  context.beginPath();
  for (const circle of circles) {
    const reach = reachOf(circle);
    const [left, top, side] = [circle.x - reach, circle.y - reach, 2 * reach].map((at) => Math.round(at * ratio));
    context.rect(left, top, side, side);
    context.clearRect(left, top, side, side);
  }
  context.clip();
}
