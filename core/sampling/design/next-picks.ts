import { BLOCK } from '../../linalg/kernels/constants';
import type { Ranking } from '../../linalg/ranking';
import type { Pattern } from '../../linalg/sparse';

/** A block costs about as much as this many single columns. */
const WORTH_A_BLOCK = 2.5;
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

  constructor(
    private readonly nodes: number,
    /** Among the candidates, where they are nodes. */
    private readonly links: Pattern | undefined,
  ) {}

  /** For each pick in turn, the candidates to solve for with it. */
  after(pick: number, scores: Ranking, isSolved: (candidate: number) => boolean): number[] {
    const isGuessed = this.guesses.includes(pick) || isSolved(pick);
    if (!isGuessed) [this.usualRun, this.run] = [(2 * this.usualRun + this.run) / 3, 0];
    this.run++;
    if (isSolved(pick) || this.nodes > MOST_NODES) return [];
    const pays = Math.max(this.usualRun, this.run - 1) >= WORTH_A_BLOCK;
    if (isGuessed && !pays) return [];
    const next = scores.summits(BLOCK - 1, this.links, (candidate) => candidate === pick || isSolved(candidate));
    this.guesses = pays ? [] : next;
    return pays ? next : [];
  }
}
