import { reportCalls, type ReportResult } from '../../../core/contract/report';
import { questionOf } from '../../../core/project/document';
import { isStale } from '../../../core/project/staleness';
import { defaultTitle } from '../../../core/report/compose';
import {
  givenAnswers,
  MOST_PREDICTIONS,
  type Planning,
  type Provenance,
  type Topic,
} from '../../../core/report/material';
import { reportedPlan } from '../../../core/report/picks';
import { chosenSections, findSection, sections } from '../../../core/report/registry';
import { version } from '../../../package.json';
import { identify } from '../../worker/read-input';
import { implement, type CallContext } from '../context';

export default implement(reportCalls, {
  outline(request, context) {
    const topic = topicOf(request, context);
    return {
      defaultTitle: defaultTitle(topic),
      sections: sections.map((section) => ({
        id: section.id,
        title: section.title,
        description: section.description,
        lacking: section.lacks?.(topic) || undefined,
        stale: section.isStale?.(topic),
      })),
    };
  },

  async configure(changes, { project }) {
    changes.omit?.forEach(findSection);
    await project.edit('set up the report', (draft) => void Object.assign(draft.report, changes));
  },

  async preview(request, context) {
    return makeReport(topicOf(request, context), [], context);
  },

  async save(request, context) {
    const { files } = context;
    const inputs = await Promise.all(
      request.inputs.map(async ({ flag, path }) => ({ flag, ...identify(await files.read(path)) })),
    );
    await files.output(request.path, 'report');
    const { pdf, ...summary } = await makeReport(topicOf(request, context), inputs, context);
    await files.write(request.path, pdf);
    return summary;
  },
});

function topicOf(request: { question?: string }, { project: { document } }: CallContext): Topic {
  return { document, question: questionOf(document, request.question) };
}

async function makeReport(
  topic: Topic,
  inputs: Provenance['inputs'],
  context: CallContext,
): Promise<ReportResult & { pdf: Uint8Array }> {
  const { project, service, side } = context;
  const { document, question } = topic;
  const chosen = chosenSections(topic).map(({ id }) => id);
  const planning = await planningOf(topic, context);
  const answered = givenAnswers(question).length > 0;
  const estimates = answered ? await service.label.estimates({ question: question.id }) : undefined;
  const about = { question: question.id };
  const conclusions = estimates?.used ? await service.conclusions.get(about) : undefined;
  const learningCurve =
    conclusions && chosen.includes('totals') ? await service.conclusions.learningCurve(about) : undefined;
  const positions = chosen.includes('graph') ? await service.view.layout() : undefined;
  const forecasts = await Promise.all(
    document.arrivals.models.map(async ({ forecast }) =>
      forecast ? (await project.chunk(forecast.predictions)).slice(0, MOST_PREDICTIONS) : [],
    ),
  );
  const latest = document.arrivals.models.at(-1);
  const attachment = latest && positions && (await project.chunk(latest.attachment));
  const today = new Date();
  const date = { year: today.getFullYear(), month: today.getMonth() + 1, day: today.getDate() };
  const { bytes, warnings } = await side.report.typeset({
    ...topic,
    ...{ planning, conclusions, learningCurve, positions, forecasts, attachment, sections: chosen },
    estimates: estimates?.used ? estimates : undefined,
    provenance: { version, date, inputs },
  });
  return { pdf: bytes, sections: chosen, warnings };
}

async function planningOf(
  { document, question }: Topic,
  { project, side }: CallContext,
): Promise<Planning | undefined> {
  const plan = reportedPlan({ document, question });
  if (!plan) return undefined;
  const nodes = await project.chunk(plan.nodes);
  const stale = isStale(document, question, plan);
  if (stale || plan.picks.length === 0) return { plan, nodes, stale };
  // Filled in once the job has succeeded, so that a cancelled one is not remembered.
  const kept = project.memo<Pick<Planning, 'chance'>>('report.chance', `${plan.id} ${plan.inputs}`, () => ({}));
  if (!('chance' in kept)) Object.assign(kept, { chance: await side.report.chance({ question, plan }) });
  return { plan, nodes, stale, chance: kept.chance };
}
