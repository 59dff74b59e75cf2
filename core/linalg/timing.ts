/** What one core takes, as measured on the machine of docs/performance.md. Choices rest on these and never on a clock. */
export const NANOSECONDS = {
  /** In a dense product. */
  flop: 0.05,
  /** One sweep of a block of columns over a factor, for each stored number and for each node. */
  blockEntry: 1.5,
  blockNode: 40,
  /** A pick on the exact path, the same. */
  pickEntry: 2,
  pickNode: 45,
  /** An iteration of conjugate gradients for each entry of the matrix, with its own triangle and with a sampled factor. */
  iteration: { plain: 16, withFactor: 35 },
};

/** How long a solver expects to take on one core, in seconds. */
export interface Forecast {
  /** The stages of `diagonals`, in order. */
  readonly stages: readonly (readonly [stage: string, seconds: number])[];
  readonly pick: number;
}
