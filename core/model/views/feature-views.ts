import { heterophily } from '../../features/heterophily';
import { broadView } from './broad-view';
import { columnKind, encodeColumn, type NumberScale } from '../../features/columns';
import { places, positions, themes } from '../../features/embeddings';
import { gaussian, matern, nystrom, type Profile } from '../../features/nystrom';
import { diffuse } from '../../features/smoothing';
import { tfIdf, type TermWeights } from '../../features/text';
import { edgeCount, weightedDegrees } from '../../graph/graph';
import { isMesh, unevenness } from '../../graph/hubs';
import { attributeText, type Attribute } from '../../graph/network';
import { centre, copyOf, joinColumns, part, standardise, type Dense } from '../../linalg/dense';
import { rotateToLeading, sparseComponents } from '../../linalg/principal-components';
import { addSparse, multiply, rowOf } from '../../linalg/sparse';
import { addScaled, sum } from '../../linalg/vectors';
import type { Monitor } from '../../monitor';
import type { Model } from '../model';
import { featureView, operatorView, type View, type ViewKind } from './view';

/** Which views a goal uses, and how much it expects of each before any answer. */
export interface Recipe {
  readonly weights: Partial<Record<ViewKind, number>>;
  readonly numberScale: NumberScale;
  /** Above 0, a node's number of links counts as a column. As the only one, it gets this share of the columns' weights. */
  readonly degreeAlone: number;
  /** The share of its weight that the position keeps without columns. Beside them, the field's far reach is drowned. */
  readonly positionAlone: number;
  /** How many features stand for a radial kernel, and how many components for a text. */
  readonly rank: number;
  readonly themes: number;
}

/** No view holds more numbers than this, so ranks fall on large graphs. Below the least, a view is left out. */
const MOST_NUMBERS = 6.4e6;
const LEAST_RANK = 12;
/** With more columns than this, they share one weight. */
const MOST_WEIGHED_COLUMNS = 40;
const POSITION_RANK = 32;
const BROAD_RANK = 16;
/** See `themes`. */
const STRESS = 0.75;
const TEXT_DIFFUSION = { restart: 0.1, rounds: 5, power: 0.5 };
const NEIGHBOURHOOD = { restart: 0.3, rounds: 2 };
const MOST_SHARED_THEMES = 56;
/** The links' views lose a factor e for each `scale` of `heterophily` in the text's leading themes, down to the least. */
const DISTRUST = { themes: 16, scale: 0.008, least: 0.05 };
/** The number of links counts this much of a text's length. */
const DEGREE_AS_SIZE = 0.4;
/** Pairs of words double the terms, which is affordable up to this much text. */
const MOST_PAIRED_CHARACTERS = 30e6;

/** Every view but the field. */
export function featureViews(model: Model, recipe: Recipe, monitor: Monitor): View[] {
  const builder = new ViewBuilder(model, recipe, monitor);
  const kinds = model.covariates.columns.map(columnKind);
  const ofKind = (...wanted: string[]): Attribute[] =>
    model.covariates.columns.filter((_, at) => wanted.includes(kinds[at]!));
  const table = ofKind('number', 'category');
  builder.addWhereabouts(table.length > 0);
  builder.addTable(table);
  builder.addTexts(ofKind('text'));
  return builder.views;
}

type Details = Pick<View, 'gaps' | 'points' | 'text'>;

class ViewBuilder {
  readonly views: View[] = [];
  private readonly hasLinks: boolean;
  private readonly hasOwnLinks: boolean;

  constructor(
    private readonly model: Model,
    private readonly recipe: Recipe,
    private readonly monitor: Monitor,
  ) {
    this.hasLinks = edgeCount(model.graph) > 0;
    this.hasOwnLinks = this.hasLinks && !model.covariates.linksAreMade;
  }

  addWhereabouts(hasColumns: boolean): void {
    const { engine, graph, covariates } = this.model;
    const { coordinates } = covariates;
    if (coordinates) this.radial('place', 'the place', places(coordinates), matern);
    const { broad } = this.recipe.weights;
    if (broad && this.hasOwnLinks && !coordinates && this.afford(Infinity) >= BROAD_RANK && isMesh(graph))
      this.views.push(broadView(this.model, BROAD_RANK, broad, this.monitor));
    // Each of its columns takes some thirty passes over the links.
    const rank = Math.min(POSITION_RANK, this.afford(Infinity) >> 2);
    const share = hasColumns ? 1 : this.recipe.positionAlone;
    // Links that Sonde has made say no more of a node's position than what they were made from.
    if (!this.hasOwnLinks || !this.recipe.weights.position || !share || rank < LEAST_RANK) return;
    this.monitor.progress('Placing the nodes in the graph', 0);
    const points = positions(engine, graph, rank, this.monitor);
    this.radial('position', 'the position in the graph', points, gaussian, {}, share);
  }

  addTable(given: readonly Attribute[]): void {
    const { engine, graph, covariates } = this.model;
    const degrees: Attribute = {
      name: 'the number of links',
      kind: 'number',
      values: weightedDegrees(graph).map(Math.fround),
    };
    const hasDegree = this.recipe.degreeAlone > 0 && !covariates.linksAreMade && columnKind(degrees);
    const columns = hasDegree ? [...given, degrees] : given;
    if (columns.length === 0) return;
    this.monitor.progress('Reading the attributes', 0);
    const encoded = columns.map((column) => encodeColumn(column, this.recipe.numberScale));
    const titles = columns.map((column) => (column === degrees ? column.name : `"${column.name}"`));
    const title = titles.length > 1 ? 'the columns together' : titles[0];

    const share = given.length > 0 ? 1 : this.recipe.degreeAlone * Math.min(1, unevenness(graph));
    const gaps = new Float64Array(this.model.size);
    for (const column of encoded) if (column.gaps) addScaled(gaps, 1 / columns.length, column.gaps);
    const own = this.narrow(standardise(joinColumns(encoded.map(({ features }) => features))));
    if (columns.length > MOST_WEIGHED_COLUMNS) this.add('column', title, own, { gaps }, share);
    else {
      encoded.forEach((column, at) =>
        this.add('column', titles[at], column.features, { gaps: column.gaps }, share / columns.length),
      );
    }
    this.radial('columns', title, own, gaussian, { gaps }, share);
    if (!this.hasLinks) return;
    const around = standardise(diffuse(engine, graph, own, { restart: 0, rounds: 2 }, this.monitor));
    this.add(
      'columnsAround',
      given.length > 0 ? "the neighbours' columns" : "the neighbours' numbers of links",
      around,
      {},
      share,
    );
  }

  addTexts(columns: readonly Attribute[]): void {
    if (columns.length === 0) return;
    const { engine, graph, size, covariates } = this.model;
    const { monitor, recipe } = this;
    monitor.progress('Reading the texts', 0);
    const textOf = (node: number): string => columns.map((column) => attributeText(column, node)).join(' ');
    const texts = Array.from({ length: size }, (_, node) => textOf(node));
    const words = tfIdf(texts, { smooth: true }, monitor);
    if (words.width === 0) return;
    const gaps = Float64Array.from(texts, (_, node) => Number(words.offsets[node] === words.offsets[node + 1]));
    const topics = sparseComponents(engine, words, words.width, Math.max(LEAST_RANK, this.afford(recipe.themes)));
    const own = themes(engine, copyOf(topics), STRESS);
    this.radial('text', 'the text', own, gaussian, { gaps, text: { terms: words, of: textOf } });
    const termCounts = gaps.map((_, node) => words.offsets[node + 1] - words.offsets[node]);
    this.size('the length of the text', termCounts, 1);
    if (this.hasLinks) {
      if (this.hasOwnLinks) this.size('the number of links', weightedDegrees(graph), DEGREE_AS_SIZE);
      const unlike = heterophily(
        engine,
        graph,
        centre(part(own, [0, size], [0, Math.min(own.columns, DISTRUST.themes)])),
      );
      const shared = this.hasOwnLinks ? this.sharedTopics(words) : topics;
      const around = diffuse(engine, graph, themes(engine, shared, 0), TEXT_DIFFUSION, monitor);
      this.radial(
        'textAround',
        covariates.linksAreMade ? 'similar texts' : "the neighbours' texts",
        themes(engine, around, STRESS),
        gaussian,
        {},
        Math.max(DISTRUST.least, Math.exp(-unlike / DISTRUST.scale)),
      );
    }
    if (!recipe.weights.words || this.hasOwnLinks) return;
    const lengths = columns.map(({ values }) =>
      (values as readonly string[]).reduce((total, text) => total + text.length, 0),
    );
    this.terms(
      'words',
      sum(lengths) <= MOST_PAIRED_CHARACTERS ? tfIdf(texts, { pairs: true, smooth: true }, monitor) : words,
    );
    // A title's words say more than those of the text below it.
    if (columns.length > 1)
      this.terms('title', tfIdf(columns[lengths.indexOf(Math.min(...lengths))].values as string[], {}, monitor));
  }

  /** The texts along the directions in which whole neighbourhoods differ. Words that linked nodes do not share cancel out. */
  private sharedTopics(words: TermWeights): Dense {
    const { engine, graph } = this.model;
    const rank = Math.max(LEAST_RANK, this.afford(Math.min(this.recipe.themes, MOST_SHARED_THEMES)));
    return sparseComponents(engine, words, words.width, rank, (rows, transposed) =>
      diffuse(engine, graph, rows, { ...NEIGHBOURHOOD, power: Number(transposed) }, this.monitor),
    );
  }

  /** Unit rows have lost how much there is of a node, which can say what its words do not. */
  private size(title: string, amounts: Float64Array, share: number): void {
    const column: Attribute = { name: title, kind: 'number', values: amounts.map(Math.fround) };
    if (this.recipe.weights.size && columnKind(column))
      this.add('size', title, encodeColumn(column, 'rank').features, {}, share);
  }

  private terms(kind: ViewKind, weights: TermWeights): void {
    const usualWeight = this.recipe.weights[kind];
    if (!usualWeight) return;
    const totals = new Float64Array(weights.width);
    this.views.push(
      operatorView({ kind, title: 'the text', usualWeight }, this.model.size, (columns) => {
        for (const column of columns) {
          totals.fill(0);
          for (let node = 0; node < column.length; node++)
            if (column[node]) addSparse(totals, column[node], rowOf(weights, node));
          multiply(weights, totals, column);
        }
      }),
    );
  }

  private radial(kind: ViewKind, title: string, points: Dense, profile: Profile, more: Details = {}, share = 1): void {
    if (!this.recipe.weights[kind] || points.columns === 0) return;
    // Few dimensions need few features.
    const rank = Math.max(LEAST_RANK / 2, this.afford(Math.min(this.recipe.rank, 8 * points.columns ** 2)));
    const features = nystrom(this.model.engine, points, profile, rank, this.monitor);
    this.add(kind, title, centre(features), { ...more, points }, share);
  }

  private add(kind: ViewKind, title: string, features: Dense, more: Details = {}, share = 1): void {
    const usualWeight = share * (this.recipe.weights[kind] ?? 0);
    if (usualWeight > 0)
      this.views.push(featureView(this.model.engine, { kind, title, usualWeight, ...more }, features));
  }

  private narrow(table: Dense): Dense {
    const rank = Math.max(LEAST_RANK, this.afford(64));
    return table.columns > rank ? rotateToLeading(this.model.engine, table, rank).scores : table;
  }

  private afford(rank: number): number {
    return Math.min(rank, Math.floor(MOST_NUMBERS / this.model.size));
  }
}
