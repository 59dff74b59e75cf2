import type { Engine } from './engine';
import { GATHER, SCATTER } from './kernels/constants';

/** Columns side by side in the kernels' memory. */
export interface Lanes {
  readonly address: number;
  readonly count: number;
  /** The address of each node's row number. Without it, the nodes are in order. */
  readonly places?: number;
}

/** Nodes move in runs, so that the lanes of a run are still in the cache when the next column comes. */
const RUN = 2048;

/** Leaves the lanes of absent columns as they are. */
export function writeLanes(engine: Engine, columns: readonly (Float64Array | undefined)[], lanes: Lanes): void {
  eachRun(engine, SCATTER, columns, lanes, (run, stage, places, lane) => {
    stage.set(run);
    engine.kernels.scatterLane(stage.byteOffset, run.length, places, lane, lanes.count);
  });
}

export function readLanes(engine: Engine, lanes: Lanes, columns: readonly Float64Array[]): void {
  eachRun(engine, GATHER, columns, lanes, (run, stage, places, lane) => {
    engine.kernels.gatherLane(stage.byteOffset, run.length, places, lane, lanes.count);
    run.set(run.length === RUN ? stage : stage.subarray(0, run.length));
  });
}

/** Columns in the arena move in one pass of that kind. Others go through a stage there. */
function eachRun(
  engine: Engine,
  kind: number,
  columns: readonly (Float64Array | undefined)[],
  { address, count, places }: Lanes,
  move: (run: Float64Array, stage: Float64Array, places: number, lane: number) => void,
): void {
  const { arena } = engine;
  if (columns.every((column) => !column || arena.holds(column))) {
    engine.pass(kind, columns, [address, count, places ?? 0]);
    return;
  }
  using lease = arena.lease(8 * RUN);
  const stage = arena.numbers(lease, RUN);
  const size = columns.find(Boolean)?.length ?? 0;
  for (let start = 0; start < size; start += RUN) {
    columns.forEach((column, lane) => {
      const run = column?.subarray(start, start + RUN);
      if (run && places) move(run, stage, places + 4 * start, address + 8 * lane);
      else if (run) move(run, stage, 0, address + 8 * (start * count + lane));
    });
  }
}
