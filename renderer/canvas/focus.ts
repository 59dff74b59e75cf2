import cytoscape, { type Core, type ElementDefinition } from 'cytoscape';
import type { ChartTheme } from '../../core/charts/theme';
import { between, pointOf, type Camera } from '../../core/charts/graph/camera';
import type { Paint } from '../../core/charts/graph/paint';
import type { Drawing } from '../../core/charts/graph/scene';

export interface FocusFrame {
  drawing: Drawing;
  camera: Camera;
  nodes: readonly number[];
  /** Draws the edges too. Only for a graph that is in focus as a whole. */
  whole: boolean;
  paint: Paint;
  radius: number;
  theme: ChartTheme;
}

/** The few hundred nodes in focus, drawn by Cytoscape. Its coordinates are the pixels of the last frame. */
export class Focus {
  private readonly cy: Core;
  private shown?: FocusFrame;

  constructor(container: HTMLElement) {
    this.cy = cytoscape({
      container,
      layout: { name: 'preset', fit: false },
      autoungrabify: true,
      autounselectify: true,
    });
  }

  show(frame: FocusFrame | undefined): void {
    const { cy, shown } = this;
    this.shown = frame;
    if (!frame || frame.drawing !== shown?.drawing) cy.elements().remove();
    if (!frame) return;
    const { drawing, camera, nodes, paint } = frame;
    if (camera.width !== shown?.camera.width || camera.height !== shown.camera.height) cy.resize();
    if (frame.radius !== shown?.radius || frame.theme !== shown.theme || frame.drawing !== shown.drawing)
      cy.style(stylesheet(frame));
    const wanted = new Set(nodes.map(String));
    const fresh = cy.elements().empty();
    cy.batch(() => {
      cy.nodes()
        .filter((node) => !wanted.has(node.id()))
        .remove();
      const added = nodes.flatMap((node): ElementDefinition[] => {
        const colour = paint.palette[paint.shades[node]];
        const position = pointOf(drawing.positions, camera, node);
        const element = cy.getElementById(String(node));
        if (element.empty()) return [{ data: { id: String(node), colour }, position }];
        if (element.data('colour') !== colour) element.data('colour', colour);
        if (camera !== shown?.camera) element.position(position);
        return [];
      });
      cy.add(fresh && frame.whole ? [...added, ...edgesOf(drawing)] : added);
    });
    this.follow(camera);
  }

  follow(camera: Camera): void {
    if (this.shown) this.cy.viewport(between(this.shown.camera, camera));
  }

  dispose(): void {
    this.cy.destroy();
  }
}

function edgesOf({ offsets, indices }: Drawing): ElementDefinition[] {
  const edges: ElementDefinition[] = [];
  for (let node = 0; node < offsets.length - 1; node++) {
    for (let at = offsets[node]; at < offsets[node + 1]; at++) {
      if (indices[at] > node) edges.push({ data: { id: `e${at}`, source: String(node), target: String(indices[at]) } });
    }
  }
  return edges;
}

function stylesheet({ radius, theme, drawing }: FocusFrame): cytoscape.StylesheetJson {
  return [
    {
      selector: 'node',
      style: {
        width: 2 * radius + 1,
        height: 2 * radius + 1,
        'background-color': 'data(colour)',
        'border-width': 1,
        'border-color': theme.background,
      },
    },
    {
      selector: 'edge',
      style: {
        width: 1,
        'curve-style': 'haystack',
        'line-color': theme.edge,
        opacity: drawing.indices.length > 600 ? 0.28 : 0.42,
      },
    },
  ];
}
