import type { SparseVector } from '../sparse';
import type { Symbolic } from './symbolic';

/** An entry costs this many times as much here as in a block of whole solves, where a node costs as much as 20 entries. */
const SLOWDOWN = 4;
const ENTRIES_PER_NODE = 20;

export interface Forms {
  d: number;
  q: number;
}

/**
 * vᵀA⁻¹v = |L⁻¹v|² and its derivative vᵀA⁻¹WA⁻¹v, for a sparse v. L⁻¹v is zero off the paths from v's nodes to the root
 * of the elimination tree, so for nodes that lie close together only a sliver of the factor is read.
 */
export class PathForms {
  /** What is left of v, and its derivative. Both are zero between calls. */
  private readonly x: Float64Array;
  private readonly slope: Float64Array;

  /** @param tangent G and M, as the sweep TANGENT leaves them */
  constructor(
    private readonly symbolic: Symbolic,
    private readonly factor: Float64Array,
    private readonly tangent: Float64Array,
  ) {
    this.x = new Float64Array(symbolic.order.length);
    this.slope = new Float64Array(symbolic.order.length);
  }

  /** Nothing where the paths hold so much of the factor that a solve is cheaper. */
  of({ indices, values }: SparseVector): Forms | undefined {
    const { place, panelOfColumn, parentPanels, valueStarts, entries } = this.symbolic;
    const reached = new Set<number>();
    let budget = (entries + ENTRIES_PER_NODE * place.length) / SLOWDOWN;
    for (let at = 0; at < indices.length; at++) {
      let panel = panelOfColumn[place[indices[at]]];
      for (; panel >= 0 && !reached.has(panel); panel = parentPanels[panel]) {
        reached.add(panel);
        if ((budget -= valueStarts[panel + 1] - valueStarts[panel]) < 0) return undefined;
      }
    }
    for (let at = 0; at < indices.length; at++) this.x[place[indices[at]]] += values[at];
    const forms = { d: 0, q: 0 };
    for (const panel of Int32Array.from(reached).sort()) this.eliminate(panel, forms);
    return forms;
  }

  /**
   *     y = L_JJ⁻¹ x_J                 x_R  −= L_RJ y               d += yᵀy
   *     s = L_JJ⁻¹ x′_J − ½ G y        x′_R −= L_RJ s + M y         q += 2 yᵀs
   */
  private eliminate(panel: number, forms: Forms): void {
    const { factor, tangent, x, slope } = this;
    const { firstColumns, valueStarts, heights, rowStarts, rows } = this.symbolic;
    const first = firstColumns[panel];
    const width = firstColumns[panel + 1] - first;
    for (let i = 0, at = valueStarts[panel]; i < width; i++, at += width) {
      let y = x[first + i];
      let s = slope[first + i];
      for (let j = 0; j < i; j++) {
        y -= factor[at + j] * x[first + j];
        s -= factor[at + j] * slope[first + j];
      }
      x[first + i] = y / factor[at + i];
      slope[first + i] = s / factor[at + i];
    }
    let at = valueStarts[panel];
    for (let i = first; i < first + width; i++, at += width) {
      let gy = 0;
      for (let j = 0; j < width; j++) gy += tangent[at + j] * x[first + j];
      slope[i] -= gy / 2;
      forms.d += x[i] * x[i];
      forms.q += 2 * x[i] * slope[i];
    }
    for (let i = rowStarts[panel], end = i + heights[panel]; i < end; i++, at += width) {
      let pull = 0;
      let slopePull = 0;
      for (let j = 0; j < width; j++) {
        pull += factor[at + j] * x[first + j];
        slopePull += factor[at + j] * slope[first + j] + tangent[at + j] * x[first + j];
      }
      x[rows[i]] -= pull;
      slope[rows[i]] -= slopePull;
    }
    for (let i = first; i < first + width; i++) x[i] = slope[i] = 0;
  }
}
