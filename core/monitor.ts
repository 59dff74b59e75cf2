/** How long work reports on itself and learns that it is no longer wanted. */
export interface Monitor {
  /** Names the stage in the analyst's words, with the share of it that is done. Cheap enough to call often. */
  progress(stage: string, fraction: number): void;
  /** Announces the stages to come, in order, with the seconds that each should take on one core. */
  expect?(stages: readonly (readonly [stage: string, seconds: number])[]): void;
  /** Throws a `cancelled` error once the job has been cancelled. Call it at least every 100 ms. */
  checkpoint(): void;
}

export const unmonitored: Monitor = { progress() {}, checkpoint() {} };
