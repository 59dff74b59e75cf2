import { buildKdTree, type Points } from '../../graph/kd-tree';
import { multiply, rowCount, rowLength, type SparseRows, type SparseVector } from '../../linalg/sparse';
import type { Monitor } from '../../monitor';
import type { PredictorInputs } from '../model-selector';
import { appended, concatenate, range } from '../arrays';
import { less, mean, median } from '../../linalg/statistics';
import { leadingBlock, type Block } from '../conditioning';
import type { GraphArrivals } from '../data';
import { shifts, tapCount, withNewRow, type Columns } from '../filter';
import type { MethodId } from '../methods';
import { createFeatures, KernelAttachment } from '../kernel-attachment';
import { appendRows, scaleRows, selectRows, strongestEntries } from '../rows';
import type { AttachmentSettings } from '../settings';
import type { Evidence } from '../description';
import type { AttributeEncoder, Row } from '../encoding';
import { AttributeRanges } from '../ranges';

/** Arrivals as the graph saw them when they came, a row for each. It can be cut down to any lesser evidence. */
export interface Snapshot {
  readonly centre: number;
  readonly mean: number;
  readonly median: number;
  /** The unconditioned model's predictions. */
  readonly unconditioned: Float64Array;
  readonly links: SparseRows;
  /** Indexed by precision and tap. Absent without attributes. */
  readonly features?: readonly Columns[];
}

export function weighted(rows: SparseRows, { linkWeights }: Pick<AttachmentSettings, 'linkWeights'>): SparseRows {
  return linkWeights === 'scaled' ? scaleRows(rows) : rows;
}

/** The nodes whose values a prediction may use: the first `size` of the data, and those admitted since. */
export class KnownGraph {
  readonly centre: number;
  readonly ranges: AttributeRanges;
  basis: Columns;
  values: Float64Array;
  private rows: SparseRows;
  /** The links of the nodes that are not yet among `rows`. */
  private readonly newRows: SparseVector[] = [];
  private measured: Float64Array;
  private averages!: { mean: number; median: number };
  private similar?: KernelAttachment;

  constructor(
    private readonly data: GraphArrivals,
    private readonly encoder: AttributeEncoder,
    private readonly points: Points,
    size: number,
    settings: AttachmentSettings,
  ) {
    this.values = this.measured = data.values.slice(0, size);
    this.centre = mean(this.values);
    this.ranges = new AttributeRanges(data.attributes, size);
    this.rows = weighted(selectRows(data.links, range(0, size), size), settings);
    this.basis = shifts(this.adjacency, less(this.values, this.centre), tapCount(settings));
    this.refreshAverages();
  }

  get adjacency(): SparseRows {
    if (this.newRows.length > 0) this.rows = appendRows(this.rows, this.newRows.splice(0));
    return this.rows;
  }

  get kernel(): KernelAttachment {
    return (this.similar ??= new KernelAttachment(this.points, this.basis));
  }

  /** How some of the data's later nodes look from here. */
  snapshotOf(arrivals: Int32Array, unconditioned: Float64Array, monitor: Monitor): Snapshot {
    const size = this.values.length;
    const links = selectRows(this.data.links, arrivals, size);
    const pointOf = (row: number): Float64Array => this.place(this.encoder.rowAt(arrivals[row]));
    return this.snapshot(links, this.points.dimensions > 0 ? pointOf : undefined, unconditioned, monitor);
  }

  /** Where a newcomer with those attributes is predicted. */
  place(row: Row): Float64Array {
    return this.encoder.encode(this.ranges.clamp(row).row).point;
  }

  snapshot(
    links: SparseRows,
    pointOf: ((row: number) => Float64Array) | undefined,
    unconditioned: Float64Array,
    monitor: Monitor,
  ): Snapshot {
    const plain = { ...this.averages, centre: this.centre, unconditioned, links };
    if (!pointOf) return plain;
    const rows = rowCount(links);
    const features = createFeatures(this.basis.length, rows);
    const points = Array.from({ length: rows }, (_, row) => pointOf(row));
    nearOneAnother(points).forEach((row, done) => {
      if (done % 256 === 255) {
        monitor.progress('Comparing attributes', done / rows);
        monitor.checkpoint();
      }
      this.kernel.describe(points[row], features, row);
    });
    return { ...plain, features };
  }

  /** What the predictors make of arrivals that show only that much: their `known` strongest links, for one. */
  inputs(snapshot: Snapshot, { attributes, known }: Evidence): PredictorInputs {
    const constant = (value: number): Float64Array => new Float64Array(rowCount(snapshot.links)).fill(value);
    const plain = new Map<MethodId, Float64Array>([
      ['mean', constant(snapshot.mean)],
      ['median', constant(snapshot.median)],
      ['unconditioned', snapshot.unconditioned],
    ]);
    const blocks: Block[] = attributes ? [leadingBlock(snapshot.features!)] : [];
    if (known > 0) {
      const shown = scaleRows(strongestEntries(snapshot.links, known));
      const columns = this.basis.map((column) => multiply(shown, column));
      plain.set('link-average', less(columns[0], -snapshot.centre));
      blocks.push(leadingBlock([columns]));
    }
    const method = !attributes ? 'links' : known > 0 ? 'attributes+links' : 'attributes';
    const conditioned = new Map<MethodId, Block[]>(blocks.length > 0 ? [[method, blocks]] : []);
    const amounts = constant(0).map((_, row) => Math.min(known, rowLength(snapshot.links, row)));
    return { plain, conditioned, amounts, centre: constant(snapshot.centre) };
  }

  /** `links` are weighted as the rows of A are. The centre stays. */
  grow(links: SparseVector, row: Row, value: number, measured: boolean): void {
    const basis = withNewRow(this.basis, links, value - this.centre);
    if (this.points.dimensions > 0) this.kernel.grow(this.encoder.encode(row).point, basis);
    this.basis = basis;
    this.newRows.push(links);
    this.values = appended(this.values, value);
    if (!measured) return;
    this.measured = appended(this.measured, value);
    this.ranges.add(row);
  }

  /** Brings the mean and the median up to date, which `grow` does not. */
  refreshAverages(): void {
    this.averages = { mean: mean(this.measured), median: median(this.measured) };
  }
}

const RUN_LENGTH = 32;

/** An order in which each search finds in the cache much of what the one before it read. */
function nearOneAnother(points: readonly Float64Array[]): Int32Array {
  if (points.length <= RUN_LENGTH) return range(0, points.length);
  return buildKdTree({ values: concatenate(points), dimensions: points[0].length }, points.length, RUN_LENGTH).order;
}
