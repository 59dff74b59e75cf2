import type { JobStatus } from '../../../core/contract';
import { roughDuration } from '../../../core/wording';
import { harmlessLine, harmlessLines } from './terminal-text';

const PROGRESS_AFTER_MS = 500;

/** Results go to standard output, and everything else to standard error. */
export class Output {
  json = false;
  private progressShown = false;
  private announcedJob?: string;

  /** Prints the value under `--json`, and the text otherwise. A long text may come in pieces of whole lines. */
  result(value: unknown, text: () => string | Iterable<string>): void {
    this.clearProgress();
    if (this.json) return void process.stdout.write(`${harmlessLine(JSON.stringify(value))}\n`);
    const pieces = text();
    for (const piece of typeof pieces === 'string' ? [pieces] : pieces)
      process.stdout.write(`${harmlessLines(piece)}\n`);
  }

  note(message: string): void {
    this.clearProgress();
    process.stderr.write(`${harmlessLine(message)}\n`);
  }

  warn(message: string): void {
    this.note(`warning: ${message}`);
  }

  /** One line that is redrawn, and only where a person is watching. Long work is also announced once, for a log. */
  progress(job: JobStatus | undefined): void {
    const left = job?.secondsLeft === undefined ? undefined : roughDuration(job.secondsLeft);
    if (left && job!.id !== this.announcedJob) {
      this.announcedJob = job!.id;
      this.note(`This will take ${left}.`);
    }
    if (!process.stderr.isTTY || performance.now() < PROGRESS_AFTER_MS) return;
    this.clearProgress();
    if (!job) return;
    const share = job.fraction === undefined ? '' : ` ${Math.floor(100 * job.fraction)}%`;
    process.stderr.write(
      harmlessLine(`${job.stage ?? job.title}…${share}${left ? `, ${left} left` : ''}`).slice(
        0,
        process.stderr.columns - 1,
      ),
    );
    this.progressShown = true;
  }

  private clearProgress(): void {
    if (this.progressShown) process.stderr.write('\r\x1b[K');
    this.progressShown = false;
  }
}
