/** How many of the latest answers are taken together to judge whether the estimates have settled. One says too little. */
const CHANGE_SPAN = 5;

/** The estimates as they stood after each of the latest answers. */
export class Snapshots<Item, Snapshot> {
  /** Fewest answers first. */
  private kept: { answers: readonly Item[]; snapshot: Snapshot }[] = [];

  constructor(private readonly isSame: (one: Item, other: Item) => boolean) {}

  /**
   * The estimates of a few answers ago: `CHANGE_SPAN` of them, or fewer after an undo or answers that came at once.
   * They are computed only if none of those was kept, as after a restart or a correction.
   */
  before(
    answers: readonly Item[],
    compute: (answers: readonly Item[]) => Snapshot,
  ): { snapshot: Snapshot; answersSince: number } | undefined {
    if (answers.length < 2) return undefined;
    this.keepThoseLeadingTo(answers);
    if (this.kept.length === 0) {
      const earlier = answers.slice(0, Math.max(1, answers.length - CHANGE_SPAN));
      this.kept.push({ answers: earlier, snapshot: compute(earlier) });
    }
    const [oldest] = this.kept;
    return { snapshot: oldest.snapshot, answersSince: answers.length - oldest.answers.length };
  }

  add(answers: readonly Item[], snapshot: Snapshot): void {
    this.keepThoseLeadingTo(answers);
    if (answers.length > 0) this.kept.push({ answers, snapshot });
  }

  private keepThoseLeadingTo(answers: readonly Item[]): void {
    this.kept = this.kept.filter((kept) => {
      const since = answers.length - kept.answers.length;
      return since > 0 && since <= CHANGE_SPAN && kept.answers.every((item, at) => this.isSame(item, answers[at]));
    });
  }
}
