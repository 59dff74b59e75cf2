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
