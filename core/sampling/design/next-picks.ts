import { BLOCK } from '../../linalg/kernels/constants';
import type { Ranking } from '../../linalg/ranking';
import type { Solver } from '../../linalg/solver';
import type { Pattern } from '../../linalg/sparse';

/** In single columns: where a solve is all sweeps, where it is all moving of columns, and the entries at which it is half. */
const BLOCK_COST = { ofSweeps: 1.7, ofColumns: 3.2, entriesPerNode: 30 };
/** A block of longer columns would crowd the factor out of the kernels' memory. */
const MOST_NODES = 3_000_000;

/**
 * Guesses the next picks, so that they can share the solves of the present one. The leader's neighbours fall with it, so
 * the guesses are the summits of the gains elsewhere. Early in a plan each pick moves those, and guesses are only noted,
 * until a list of them serves enough picks to pay for a block.
 */
export class NextPicks {
  private guesses: number[] = [];
  /** The picks since the last that was not guessed, and a moving mean of such runs. */
  private run = 0;
  private usualRun = 1;

  private readonly blockCost: number;

  constructor(
    { size, bytes }: Solver,
    /** Among the candidates, where they are nodes. */
    private readonly links: Pattern | undefined,
  ) {
    const { ofSweeps, ofColumns, entriesPerNode } = BLOCK_COST;
    const share = 1 / (1 + bytes / 8 / size / entriesPerNode);
    this.blockCost = size > MOST_NODES ? Infinity : ofSweeps + share * (ofColumns - ofSweeps);
  }

  /** For each pick in turn, the candidates to solve for with it. */
  after(pick: number, scores: Ranking, isSolved: (candidate: number) => boolean): number[] {
    const isGuessed = this.guesses.includes(pick) || isSolved(pick);
    if (!isGuessed) [this.usualRun, this.run] = [(2 * this.usualRun + this.run) / 3, 0];
    this.run++;
    if (isSolved(pick)) return [];
    const pays = Math.max(this.usualRun, this.run - 1) >= this.blockCost;
    if (isGuessed && !pays) return [];
    const next = scores.summits(BLOCK - 1, this.links, (candidate) => candidate === pick || isSolved(candidate));
    this.guesses = pays ? [] : next;
    return pays ? next : [];
  }
}
