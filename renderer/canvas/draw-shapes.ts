import type { Shape } from '../../core/charts/graph/shapes';

export function drawShapes(context: CanvasRenderingContext2D, shapes: readonly Shape[], fontFamily: string): void {
  context.lineCap = context.lineJoin = 'round';
  context.textBaseline = 'middle';
  for (const shape of shapes) {
    if (shape.kind === 'text') {
      context.globalAlpha = 1;
      context.font = `${shape.bold ? 600 : 400} ${shape.size}px ${fontFamily}`;
      context.textAlign = shape.start ? 'left' : 'center';
      context.lineWidth = 3;
      context.strokeStyle = shape.halo ?? 'transparent';
      if (shape.halo) context.strokeText(shape.text, shape.x, shape.y + 0.5);
      context.fillStyle = shape.fill;
      context.fillText(shape.text, shape.x, shape.y + 0.5);
      continue;
    }
    const path = new Path2D(shape.kind === 'path' ? shape.d : undefined);
    if (shape.kind === 'circle') path.arc(shape.x, shape.y, shape.radius, 0, 2 * Math.PI);
    context.globalAlpha = shape.opacity ?? 1;
    context.lineWidth = shape.width ?? 1;
    context.fillStyle = shape.fill ?? 'transparent';
    context.strokeStyle = shape.stroke ?? 'transparent';
    if (shape.fill) context.fill(path);
    if (shape.stroke) context.stroke(path);
  }
}
