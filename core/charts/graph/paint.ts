import { formatBetween, formatNumber, formatPercent } from '../../numbers';
import { CATEGORY_COLOURS, categoryColour, rampColour, type ChartTheme } from '../theme';
import type { CategoryColouring, Colouring, Drawing, ScaleColouring } from './scene';

const SCALE_STEPS = 64;
const CONFIDENCE_STEPS = 5;
const FADE = 0.72;
/** Past a dozen classes, the legend lists as many as fit in about this many letters. */
const LEGEND_LETTERS = 300;

export interface Legend {
  title: string;
  swatches: { name: string; colour: string }[];
  ramp?: { stops: readonly string[]; low: string; high: string };
}

/** Each node's colour, as an index into a short palette. */
export interface Paint {
  palette: string[];
  shades: Uint16Array;
  legend?: Legend;
  /** The nodes from the lowest in the picture to the uppermost. */
  order?: Int32Array;
  /** Drawn last and larger. */
  lit?: Int32Array;
  /** Where nothing colours the nodes, their density does: stops from sparse, through typical, to crowded. */
  crowding?: readonly string[];
}

export function paintNodes(size: number, theme: ChartTheme, colouring?: Colouring): Paint {
  if (!colouring) {
    const crowding = [theme.missing, theme.neutral, rampColour([theme.accent, theme.text], 0.45)];
    return { palette: [theme.neutral], shades: new Uint16Array(size), crowding };
  }
  const paint =
    colouring.kind === 'scale' ? paintScale(size, theme, colouring) : paintCategories(size, theme, colouring);
  // Nodes without a value lie underneath, or they would hide the few that have one. So do unlikely ones.
  paint.order = stacked(paint.shades, colouring.kind === 'scale' && colouring.chances ? SCALE_STEPS : 1);
  if (paint.shades.includes(0))
    paint.legend.swatches.push({ name: colouring.missing ?? 'No value', colour: theme.missing });
  return paint;
}

/** A counting sort of the nodes by shade, with all the shades from `top` on as one. */
function stacked(shades: Uint16Array, top: number): Int32Array {
  const starts = new Int32Array(top + 2);
  for (const shade of shades) starts[Math.min(shade, top) + 1]++;
  for (let layer = 1; layer <= top; layer++) starts[layer] += starts[layer - 1];
  const order = new Int32Array(shades.length);
  for (let node = 0; node < shades.length; node++) order[starts[Math.min(shades[node], top)]++] = node;
  return order;
}

/** The grey that shows up a dot would be heavy over a whole map. */
export function paintDrawing({ positions, outlines }: Drawing, theme: ChartTheme, colouring?: Colouring): Paint {
  const neutral = outlines ? rampColour([theme.missing, theme.background], 0.3) : theme.neutral;
  return paintNodes(positions.length / 2, { ...theme, neutral }, colouring);
}

/** Fades all but the highlighted nodes. Where nothing colours the graph, they take the accent. */
export function highlighted(paint: Paint, theme: ChartTheme, nodes?: ArrayLike<number>): Paint {
  if (!nodes?.length) return paint;
  const faded = paint.palette.map((colour) => rampColour([colour, theme.background], paint.legend ? FADE : FADE / 2));
  const lit = Int32Array.from(nodes);
  const shades = paint.shades.slice();
  for (const node of lit) shades[node] = paint.shades[node] + faded.length;
  return {
    legend: paint.legend,
    order: paint.order,
    shades,
    lit,
    palette: [...faded, ...(paint.legend ? paint.palette : [theme.accent])],
  };
}

/** Shade 0 is for missing values. */
function paintCategories(size: number, theme: ChartTheme, colouring: CategoryColouring): Paint & { legend: Legend } {
  const { title, values, names, confidence } = colouring;
  const hues = Array.from({ length: CATEGORY_COLOURS }, (_, at) => categoryColour(theme, at));
  const steps = Array.from({ length: CONFIDENCE_STEPS }, (_, step) => 0.25 + (0.75 * step) / (CONFIDENCE_STEPS - 1));
  const tints = hues.flatMap((colour) => steps.map((share) => rampColour([theme.missing, colour], share)));
  const shades = new Uint16Array(size);
  for (let node = 0; node < size; node++) {
    if (!(values[node] >= 0)) continue;
    const sureness = confidence ? Math.max(0, Math.min(1, confidence[node] || 0)) : 1;
    shades[node] = 1 + (values[node] % hues.length) * CONFIDENCE_STEPS + Math.round(sureness * (CONFIDENCE_STEPS - 1));
  }
  let letters = 0;
  const swatches = names
    .slice(0, hues.length)
    .filter((name, at) => (letters += name.length + 4) <= LEGEND_LETTERS || at < theme.categories.length)
    .map((name, at) => ({ name, colour: hues[at] }));
  if (names.length > swatches.length) {
    const repeats = names.length > hues.length ? ', in colours that repeat' : '';
    swatches.push({ name: `${formatNumber(names.length - swatches.length)} more${repeats}`, colour: 'none' });
  }
  return { palette: [theme.missing, ...tints], shades, legend: { title, swatches } };
}

function paintScale(size: number, theme: ChartTheme, colouring: ScaleColouring): Paint & { legend: Legend } {
  const { title, values, diverging, chances } = colouring;
  const [low, high] = colouring.range ?? (chances ? [0, 1] : rangeOf(colouring));
  const stops = chances ? theme.chances : diverging ? theme.diverging : theme.sequential;
  const ramp = Array.from({ length: SCALE_STEPS }, (_, step) => rampColour(stops, step / (SCALE_STEPS - 1)));
  const shades = new Uint16Array(size);
  for (let node = 0; node < size; node++) {
    if (!Number.isFinite(values[node])) continue;
    const position = high > low ? Math.max(0, Math.min(1, (values[node] - low) / (high - low))) : 0.5;
    shades[node] = 1 + Math.round(position * (SCALE_STEPS - 1));
  }
  const format = formatOf(colouring, [low, high]);
  const ends = low <= high ? { stops, low: format(low), high: format(high) } : undefined;
  return { palette: [theme.missing, ...ramp], shades, legend: { title, swatches: [], ramp: ends } };
}

function formatOf(colouring: ScaleColouring, [low, high] = rangeOf(colouring)): (value: number) => string {
  return colouring.chances ? formatPercent : formatBetween(low, high);
}

function rangeOf({ values, diverging }: ScaleColouring): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let node = 0; node < values.length; node++) {
    if (!Number.isFinite(values[node])) continue;
    low = Math.min(low, values[node]);
    high = Math.max(high, values[node]);
  }
  const reach = Math.max(-low, high);
  return diverging ? [-reach, reach] : [low, high];
}

/** What a node's colour stands for. */
export function colourText(colouring: Colouring, node: number): string {
  const value = colouring.values[node];
  const text =
    colouring.kind === 'categories' ? colouring.names[value] : Number.isFinite(value) && formatOf(colouring)(value);
  return `${colouring.title}: ${text || (colouring.missing ?? 'No value').toLowerCase()}`;
}
