import { unmonitored, type Monitor } from '../monitor';
import { Arena, type Lease, type LinearMemory } from './arena';
import { CLEAR, COPY, VECTOR_RUN } from './kernels/constants';

/** C (m × n) is set to (0) or gains (1) a product with inner dimension k. Each matrix is an address and a row's length. */
type Product = (
  into: 0 | 1,
  m: number,
  n: number,
  k: number,
  ...matrices: [...a: Place, ...b: Place, ...c: Place]
) => void;
type LaneMove = (column: number, count: number, places: number, lane: number, lanes: number) => void;
type Place = [number, number];

/** The exports of kernels/index.ts. */
export interface Kernels {
  setOperands(structure: number, first: number, second: number, third: number, fourth: number): void;
  openJob(kind: number, taskCount: number, done: number, scratch: number, bytes: number, shared: boolean): void;
  runNextTask(thread: number): number;
  closeJob(): number;
  wasStalled(): number;
  sleepUntilJob(): void;
  markBroken(): void;
  scratchBytes(tallest: number): number;
  searchFrom(mesh: number, source: number, distance: number, queue: number): number;
  addLandmark(
    mesh: number,
    node: number,
    field: number,
    start: number,
    end: number,
    distance: number,
    nearest: number,
  ): number;
  growTree(
    size: number,
    offsets: number,
    indices: number,
    order: number,
    parent: number,
    heights: number,
    room: number,
  ): void;
  postorder(count: number, parent: number, sequence: number, subtreeStart: number): void;
  startElimination(size: number, offsets: number, lists: number, order: number, room: number): number;
  eliminateSome(graph: number, flopLimit: number): number;
  createBuckets(room: number, size: number): number;
  fileNode(buckets: number, node: number, key: number): void;
  unfileNode(buckets: number, node: number): void;
  takeLowestNode(buckets: number): number;
  scatterLane: LaneMove;
  gatherLane: LaneMove;
  multiply: Product;
  multiplyTransposed: Product;
}

/** Threads that run `serveJobs` on the engine's memory, numbered from 1. */
export interface Helpers {
  readonly count: number;
  /** Starts them, without waiting: they join whatever job is open once they are up. */
  start(): void;
}

export interface Job {
  readonly kind: number;
  readonly taskCount: number;
  readonly operands: readonly [structure: number, first: number, second: number, third: number, fourth: number];
  readonly scratchBytes: number;
  /** Roughly how long one thread would take. */
  readonly nanoseconds: number;
  /** The name under which progress is reported. Without one, none is. */
  readonly stage?: string;
  /** What the caller does in place of any task, without the engine. The tasks that are left by then are dropped. */
  readonly meanwhile?: () => void;
}

/** Waking a helper takes about a tenth of this. */
const WORTH_SHARING_NANOSECONDS = 300_000;
/** Starting one takes about this long. */
const WORTH_STARTING_NANOSECONDS = 30_000_000;

/** In a job shorter than this, a thread waits long enough to sleep only if the other has lost its core. */
const SHORT_JOB_NANOSECONDS = 4_000_000;

/** The compiled kernels, their memory and their threads. The host makes one for each thread that computes. */
export class Engine {
  readonly arena: Arena;
  /** Sends every matrix down the estimated path, so that the two paths can be compared on one graph. */
  neverFactor = false;
  /** Treats every factor's root as dense, likewise. */
  alwaysPassOverRoot = false;
  private helpersStarted = false;
  private shareableNanoseconds = 0;
  /** On a busy machine, sharing short jobs is slower than doing them alone. Each stall doubles the pause. */
  private readonly backOff = { pause: 0, nextPause: 1 };

  constructor(
    readonly kernels: Kernels,
    memory: LinearMemory,
    private readonly helpers?: Helpers,
    /** The machine's memory, which limits the size of a factor. */
    readonly machineBytes: number = Infinity,
  ) {
    this.arena = new Arena(memory, { copy: (from, to) => this.pass(COPY, [from, to]) });
  }

  get threads(): number {
    return 1 + (this.helpers?.count ?? 0);
  }

  /** A lease on that many zeros. */
  zeros(count: number): Lease {
    const lease = this.arena.lease(8 * count);
    this.clear(this.arena.numbers(lease, count));
    return lease;
  }

  /** For a vector in the arena, which JavaScript would fill one entry at a time. */
  clear(vector: Float64Array): void {
    this.pass(CLEAR, [vector]);
  }

  /** The system's first touch of a page takes longer than a sweep's. The helpers do it for that many numbers meanwhile. */
  whileTouching(count: number, work: () => void): void {
    using lease = this.arena.lease(8 * count);
    this.pass(CLEAR, [this.arena.numbers(lease, count)], [], work);
  }

  /** One of the passes in kernels/constants.ts, over vectors in the arena. Returns the number that each run leaves. */
  pass(
    kind: number,
    vectors: readonly (Float64Array | undefined)[],
    scalars: readonly number[] = [],
    meanwhile?: () => void,
  ): Float64Array {
    const length = vectors.find(Boolean)?.length ?? 0;
    const taskCount = Math.ceil(length / VECTOR_RUN);
    const count = scalars.length + taskCount + vectors.length;
    using lease = this.arena.lease(8 * count);
    const [results, addresses] = [scalars.length, scalars.length + taskCount].map((at) => lease.address + 8 * at);
    const numbers = this.arena.numbers(lease, count);
    const words = this.arena.integers({ address: addresses }, vectors.length);
    scalars.forEach((scalar, at) => (numbers[at] = scalar));
    vectors.forEach((vector, at) => (words[at] = vector?.byteOffset ?? 0));
    const operands = [length, addresses, lease.address, results, vectors.length] as const;
    const nanoseconds = length * vectors.length;
    this.run({ kind, taskCount, operands, scratchBytes: 8 * VECTOR_RUN, nanoseconds, meanwhile }, unmonitored);
    return numbers.slice(scalars.length, scalars.length + taskCount);
  }

  /** Announces work to come, so that the helpers are up in time for it. */
  expect(nanoseconds: number): void {
    this.shareableNanoseconds += nanoseconds;
    if (this.helpersStarted || this.shareableNanoseconds < WORTH_STARTING_NANOSECONDS) return;
    this.helpersStarted = true;
    this.helpers?.start();
  }

  /** Runs all tasks of the job, on as many threads as pay. Returns the first column that failed, or −1. */
  run({ kind, taskCount, operands, scratchBytes, nanoseconds, stage, meanwhile }: Job, monitor: Monitor): number {
    const isShort = nanoseconds < SHORT_JOB_NANOSECONDS;
    const shared = nanoseconds > WORTH_SHARING_NANOSECONDS && !(isShort && this.backOff.pause-- > 0);
    if (shared) this.expect(nanoseconds);
    using done = this.arena.lease(4 * taskCount);
    using scratch = this.arena.lease(scratchBytes * this.threads);
    this.kernels.setOperands(...operands);
    this.kernels.openJob(kind, taskCount, done.address, scratch.address, scratchBytes, shared);
    let failedColumn: number;
    try {
      monitor.checkpoint();
      meanwhile?.();
      for (let left = meanwhile ? 0 : this.kernels.runNextTask(0); left > 0; left = this.kernels.runNextTask(0)) {
        if (!stage) continue;
        monitor.progress(stage, 1 - left / taskCount);
        monitor.checkpoint();
      }
    } finally {
      failedColumn = this.kernels.closeJob();
    }
    if (shared && isShort) {
      const { backOff, kernels } = this;
      backOff.pause = kernels.wasStalled() ? backOff.nextPause : 0;
      backOff.nextPause = backOff.pause > 0 ? Math.min(2 * backOff.nextPause, 256) : Math.ceil(backOff.nextPause / 2);
    }
    return failedColumn;
  }
}

/** The whole life of a helper thread. */
export function serveJobs(kernels: Kernels, thread: number): never {
  try {
    for (;;) if (kernels.runNextTask(thread) === 0) kernels.sleepUntilJob();
  } finally {
    kernels.markBroken();
  }
}
