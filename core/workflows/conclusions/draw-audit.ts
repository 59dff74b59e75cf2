import { drawSample, oddsFrom } from '../../audit/draw';
import { SondeError } from '../../errors';
import { guessFor, type Estimates } from '../../goals/estimates';
import type { Network } from '../../graph/network';
import type { Audit, DrawnNode } from '../../project/audits';
import type { Question } from '../../project/question';
import { createRandom } from '../../random';
import { momentsOver, frameOf } from './frame';

/** A random sample of the nodes that can still be asked for, with all that is needed to weigh it later. */
export function drawAudit(
  question: Question,
  network: Network,
  estimates: Estimates,
  { size, seed, time }: { size: number; seed: number; time: number },
): Audit {
  const { answers, drawable, tally, digest } = frameOf(question, network, estimates);
  if (drawable.length === 0) {
    throw new SondeError('invalid-input', 'No node is left to audit: each is answered, skipped or forbidden.');
  }
  const { deviations } = tally;
  const odds = oddsFrom(Float64Array.from(drawable, (node) => deviations?.[node] ?? 1));
  // A stream of its own for each audit, which the same seed in a later one or in a random plan does not repeat.
  const random = createRandom(seed + 0x51ed27 * (1 + answers.length));
  const describe = (place: number): DrawnNode => {
    const node = drawable[place];
    const drawn: DrawnNode = { id: network.ids[node] };
    if (estimates.used > 0) drawn.predicted = guessFor(estimates, node);
    if (deviations) drawn.odds = odds[place];
    if (tally.opined) tally.expect(node, (at, value) => (drawn.expected ??= []).push([at, value]));
    return drawn;
  };
  return {
    time,
    seed,
    basis: estimates.used,
    population: drawable.length,
    scope: digest(),
    known: answers.map(({ id }) => id),
    expected: momentsOver(drawable, tally).map(({ key, total, highest }) => ({ key, total, highest })),
    nodes: drawSample(odds, size, random).map(describe),
  };
}
