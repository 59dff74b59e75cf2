/** The graph as the canvas needs it. */
export interface Drawing {
  /** x₀, y₀, x₁, y₁, … within the unit square. */
  readonly positions: Float32Array;
  readonly offsets: Int32Array;
  readonly indices: Int32Array;
  /** Nodes that have areas are drawn as those, and their borders take the place of the edges. */
  readonly outlines?: Outlines;
}

export interface Outlines {
  /** Each is closed, and runs from `start` up to `end` in `points`. A node's rings are together. */
  readonly rings: readonly { readonly node: number; readonly start: number; readonly end: number }[];
  /** Like the positions. */
  readonly points: Float32Array;
}

interface ColouringBase {
  readonly title: string;
  /** What the legend calls nodes without a value: "No evidence". */
  readonly missing?: string;
}

export interface CategoryColouring extends ColouringBase {
  readonly kind: 'categories';
  /** Each node's index into `names`, or −1. */
  readonly values: ArrayLike<number>;
  readonly names: readonly string[];
  /** From 0 to 1 for each node, such as a probability. Lower is paler. */
  readonly confidence?: ArrayLike<number>;
}

export interface ScaleColouring extends ColouringBase {
  readonly kind: 'scale';
  /** NaN where a node has no value. */
  readonly values: ArrayLike<number>;
  /** Two hues that meet at zero. */
  readonly diverging?: boolean;
  /** Chances, from 0 to 1. The likelier a node, the more it stands out. */
  readonly chances?: boolean;
  /** The values at the two ends of the scale. Absent means the least and greatest. */
  readonly range?: readonly [number, number];
}

export type Colouring = CategoryColouring | ScaleColouring;

export type MarkStyle = 'pick' | 'checked' | 'found' | 'required' | 'forbidden' | 'current';

/** Symbols on some nodes. Each style has a shape of its own, so none relies on colour. */
export interface Marks {
  /** For the legend. */
  readonly label: string;
  readonly style: MarkStyle;
  readonly nodes: ArrayLike<number>;
  /** Writes 1, 2, 3… on the nodes while there is room. */
  readonly numbered?: boolean;
}

/** A node that is not in the graph, drawn among the nodes that it may link to. */
export interface Newcomer {
  readonly label: string;
  /** Where it is drawn, if the graph has it already and only its value is unknown. */
  readonly node?: number;
  /** Strength runs from 0 to 1. */
  readonly links: readonly { readonly node: number; readonly strength: number }[];
}

/** A length in the unit square, and what it measures on the ground. */
export interface ScaleBar {
  readonly length: number;
  readonly label: string;
}

/** What is drawn on the graph. */
export interface Scene {
  readonly colouring?: Colouring;
  /** Later ones lie on top. */
  readonly marks?: readonly Marks[];
  /** These nodes light up, and the others fade. */
  readonly highlight?: ArrayLike<number>;
  readonly newcomer?: Newcomer;
  /** Printed with the legend. */
  readonly scaleBar?: ScaleBar;
  readonly selection: readonly number[];
}
