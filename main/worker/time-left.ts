type Stages = readonly (readonly [stage: string, seconds: number])[];

/** Shorter work is done before a forecast would help. */
const WORTH_SAYING_SECONDS = 60;
/** The pace of a stage counts after this long. Until then the forecast's own has as much weight. */
const SETTLING_SECONDS = 5;

/** How long a job will still take: from the stages that it has announced, or else from the pace of the present one. */
export class TimeLeft {
  private expected: Stages = [];
  private since = 0;
  /** The announced seconds that are done. A stage that is repeated, or was not announced, adds none. */
  private done = 0;
  private present = { stage: '', since: 0, fraction: 0 };
  private latestFraction = 0;
  private isLong = false;

  constructor(private readonly cores: number) {}

  /** All times are in seconds. */
  expect(stages: Stages, now: number): void {
    // Threads share memory's bandwidth, and some steps have only one.
    const speed = this.cores ** 0.7;
    this.expected = stages.map(([stage, seconds]) => [stage, seconds / speed]);
    this.since = now;
    this.done = 0;
  }

  /** Nothing until more than a minute is seen to be left. */
  update(stage: string, fraction: number, now: number): number | undefined {
    if (stage !== this.present.stage || fraction < this.latestFraction) this.present = { stage, since: now, fraction };
    this.latestFraction = fraction;
    const left = this.byForecast(stage, fraction, now) ?? this.byPace(fraction, now);
    this.isLong ||= left !== undefined && left > WORTH_SAYING_SECONDS;
    return this.isLong ? left : undefined;
  }

  private byForecast(stage: string, fraction: number, now: number): number | undefined {
    if (!this.expected.some(([name]) => name === stage)) return undefined;
    let total = 0;
    for (const [name, seconds] of this.expected) {
      if (name === stage) this.done = Math.max(this.done, total + fraction * seconds);
      total += seconds;
    }
    return ((total - this.done) * (now - this.since + SETTLING_SECONDS)) / (this.done + SETTLING_SECONDS);
  }

  private byPace(fraction: number, now: number): number | undefined {
    const [seconds, advance] = [now - this.present.since, fraction - this.present.fraction];
    return seconds >= SETTLING_SECONDS && advance > 0 ? ((1 - fraction) * seconds) / advance : undefined;
  }
}
