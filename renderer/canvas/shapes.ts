/** What marks are made of. The screen and the exported picture draw the same shapes. */
export type Shape =
  | {
      kind: 'circle';
      x: number;
      y: number;
      radius: number;
      fill?: string;
      stroke?: string;
      width?: number;
      opacity?: number;
    }
  | { kind: 'path'; d: string; fill?: string; stroke?: string; width?: number; opacity?: number }
  | {
      kind: 'text';
      x: number;
      y: number;
      text: string;
      size: number;
      fill: string;
      bold?: boolean;
      halo?: string;
      start?: boolean;
    };

export function line(from: { x: number; y: number }, to: { x: number; y: number }): string {
  return `M${from.x.toFixed(1)} ${from.y.toFixed(1)}L${to.x.toFixed(1)} ${to.y.toFixed(1)}`;
}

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

export function shapeSvg(shape: Shape): string {
  if (shape.kind === 'text') {
    const { x, y, text, size, fill, bold, halo, start } = shape;
    const look = `font-size="${size}" fill="${fill}" font-weight="${bold ? 600 : 400}" text-anchor="${start ? 'start' : 'middle'}"`;
    const outline = halo ? ` stroke="${halo}" stroke-width="3" paint-order="stroke"` : '';
    return `<text x="${x.toFixed(1)}" y="${(y + 0.35 * size).toFixed(1)}" ${look}${outline}>${escapeXml(text)}</text>`;
  }
  const { fill = 'none', stroke, width = 1, opacity } = shape;
  const look = `fill="${fill}"${stroke ? ` stroke="${stroke}" stroke-width="${width}"` : ''}${opacity ? ` opacity="${opacity}"` : ''}`;
  if (shape.kind === 'path') return `<path d="${shape.d}" ${look}/>`;
  return `<circle cx="${shape.x.toFixed(1)}" cy="${shape.y.toFixed(1)}" r="${shape.radius.toFixed(1)}" ${look}/>`;
}

/** XML has no way to write most control characters, so they become spaces. */
function escapeXml(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ').replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}
