import * as z from 'zod';
import { parameter, questionOf, SondeError } from '../../../../core/contract';
import { filePath } from '../../../../core/contract/call';
import {
  auditOptions,
  describePrecision,
  formatMargin,
  MOST_AUDITED,
  openAuditNodes,
  sizeFor,
  type Conclusions,
} from '../../../../core/contract/conclusions';
import { formatCount, formatNumber } from '../../../../core/numbers';
import { defineCommand } from '../command';

export default defineCommand({
  graph: 'write',
  flags: {
    audit: auditOptions.partial().extend({
      margin: parameter(z.number().positive().optional(), {
        title: 'Wanted margin',
        description:
          'In place of --size: draw as many as it takes to know each share to within this, such as 0.05, or the mean in its own unit.',
      }),
      dryRun: parameter(z.boolean().default(false), {
        title: 'Draw nothing',
        description: 'Only say what margin --size would give, or what size --margin needs.',
      }),
      stop: parameter(z.boolean().default(false), {
        title: 'Stop',
        description: 'End the audit that is under way. What has been checked of it still counts.',
      }),
    }),
    file: z.object({
      out: filePath({
        title: 'Output file',
        description: 'Write the sample to this CSV file, as a form to fill in.',
      }).optional(),
    }),
  },
  async run({ flags, graph, service, project, output }) {
    const { size: typedSize, seed, margin, dryRun, stop } = flags.audit;
    const { out } = flags.file;
    if (!graph.isProject) {
      const way = `Make one with "sonde new ${graph.path} --out PROJECT.sonde".`;
      throw new SondeError('invalid-input', `${graph.path} is not a project, so it cannot keep an audit. ${way}`);
    }
    if ([typedSize, margin, stop].filter(Boolean).length !== 1) {
      throw new SondeError('invalid-input', 'Give one of --size, --margin and --stop.');
    }
    const waiting = openAuditNodes(questionOf(project().document)).length;
    const stopped = `The audit that was under way is stopped, with ${formatCount(waiting, 'node')} unchecked.`;
    if (stop) {
      if (waiting === 0) throw new SondeError('invalid-input', 'No audit is under way.');
      await service.conclusions.stopAudit({});
      return output.result({ unchecked: waiting }, () => stopped);
    }

    const conclusions = await service.conclusions.get({});
    const size = typedSize ?? sizeForMargin(conclusions, margin!);
    const precision = describePrecision(conclusions, size);
    if (size === 0) return output.result({ sample: [], size }, () => 'The audits so far have reached that margin.');
    if (dryRun) return output.result({ size, precision }, () => precision ?? NO_SPREAD);

    const drawn = await service.conclusions.startAudit({ size, seed });
    const { length } = drawn.sample;
    // A sample that nobody has seen must not be left waiting.
    if (out)
      await service.label.exportQueue({ path: out, count: length }).catch(async (error) => {
        await service.project.undo();
        throw error;
      });
    if (waiting > 0) output.warn(stopped);
    if (length < size) output.warn(`Only ${formatCount(length, 'node is', 'nodes are')} left to draw.`);
    output.result(drawn, () => {
      output.note(`Drew ${formatCount(length, 'node')} at random, with seed ${drawn.seed}. ${precision ?? ''}`.trim());
      output.note(`Check them in this order, and add the answers with "sonde label ${graph.path} --labels FILE".`);
      return out ? `Wrote ${out}.` : drawn.sample.join('\n');
    });
  },
});

const NO_SPREAD = 'Nothing tells yet how much the values vary. Give --size for a first audit.';

function sizeForMargin(conclusions: Conclusions, margin: number): number {
  const refuse = (message: string): never => {
    throw new SondeError('invalid-input', message);
  };
  if (!conclusions.measure && margin >= 1)
    refuse(`The margin of a share lies below 1. For ${margin} points, give ${margin / 100}.`);
  const size = sizeFor(conclusions.precision ?? refuse(NO_SPREAD), margin);
  if (size <= MOST_AUDITED) return size;
  const needed = `A margin of ${formatMargin(margin, conclusions)} takes about ${formatCount(size, 'check')}`;
  return refuse(
    `${needed}, and one audit draws at most ${formatNumber(MOST_AUDITED)}. Draw several, one after another.`,
  );
}
