import { sum } from '../linalg/vectors';
import type { Monitor } from '../monitor';
import { mean } from '../linalg/statistics';
import { convexityBound, costOf, expectedOutput } from './problem';
import type { AttachmentFit } from './results';
import type { AttachmentSettings } from './settings';
import { constantOf, spreadOf, trainUnconditioned, type Episode, type Unconditioned } from './unconditioned';

/** Told that the trace has grown. Reading it costs its length, so a listener that draws it asks only now and then. */
export type TraceListener = (read: () => number[]) => void;

/** The mean of the traces so far. One that ended early stays at its last point. */
class MeanTrace {
  private readonly sums: number[] = [];
  private ended = 0;
  private episodes = 0;
  private current: number[] = [];

  add(point: number, episode: number): void {
    if (episode > this.episodes) {
      this.totals().forEach((total, step) => (this.sums[step] = total));
      this.ended += this.current.at(-1)!;
      this.episodes++;
      this.current = [];
    }
    this.current.push(point);
  }

  read(): number[] {
    return this.totals().map((total) => total / (this.episodes + 1));
  }

  private totals(): number[] {
    const { sums, current, ended } = this;
    const length = Math.max(sums.length, current.length);
    return Array.from({ length }, (_, step) => (sums[step] ?? ended) + (current[step] ?? current.at(-1)));
  }
}

/** Trains the unconditioned models, and reports on how that went. */
export function trainWatched(
  episodes: readonly Episode[],
  settings: AttachmentSettings,
  monitor: Monitor,
  listener?: TraceListener,
): { models: Unconditioned[]; fit: AttachmentFit } {
  const trace = new MeanTrace();
  const read = (): number[] => trace.read();
  let points = 0;
  const models = trainUnconditioned(episodes, settings, monitor, (point, episode) => {
    trace.add(point, episode);
    listener?.(read);
    const done = settings.solver === 'dual' ? episode : points++ / (settings.steps + 1);
    monitor.progress('Learning attachment', done / episodes.length);
  });
  return { models, fit: describeFit(models, trace.read(), settings) };
}

function describeFit(models: readonly Unconditioned[], trace: number[], settings: AttachmentSettings): AttachmentFit {
  const average = (measure: (model: Unconditioned) => number): number => mean(models.map(measure));
  const dual = settings.solver === 'dual';
  const cost = average(({ problem, attachment }) => costOf(problem, attachment));
  const shortfall = Math.max(0, cost - average(({ attachment }) => attachment.lowerBound ?? 0));
  const convex = models.every(({ problem }) => problem.muP >= convexityBound(problem) * (1 - 1e-12));
  const rises = !dual && trace.some((point, step) => step > 0 && point > trace[step - 1] + 1e-9 * trace[0]);
  const unsettled = !dual && !rises && trace[Math.floor(0.9 * (trace.length - 1))] > 1.01 * cost;
  return {
    trace,
    traced: dual ? 'bound' : 'cost',
    cost,
    gap: dual ? shortfall / (cost || 1) : null,
    squaredBias: average(({ problem, attachment }) => (expectedOutput(problem.z, attachment) - problem.mean) ** 2),
    valueVariance: average(({ problem }) => problem.variance),
    attachmentVariance: average(spreadOf),
    muP: average(({ problem }) => problem.muP),
    muW: average(({ problem }) => problem.muW),
    convexityBound: average(({ problem }) => convexityBound(problem)),
    filter: models[0].filter,
    prediction: average(constantOf),
    expectedLinks: average(({ attachment }) => sum(attachment.p)),
    warnings: [
      ...(convex ? [] : ['μp is below the convexity bound, so the cost may have several minima.']),
      ...(rises ? ['The cost rose during training. Lower the learning rates, or use the dual solver.'] : []),
      ...(unsettled ? ['The cost was still falling at the last step. Take more steps, or use the dual solver.'] : []),
    ],
  };
}
