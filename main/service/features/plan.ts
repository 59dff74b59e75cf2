import { requireAttribute } from '../../../core/graph/network';
import { planCalls } from '../../../core/contract/plan';
import { SondeError } from '../../../core/errors';
import { questionOf } from '../../../core/project/document';
import { nodesInRole } from '../../../core/workflows/plan/constraints';
import { applyChanges, checkChanges, namePlan, planOf, restoreSettings } from '../../../core/project/planning/edits';
import type { NodeRole } from '../../../core/project/planning/options';
import { isStale } from '../../../core/project/staleness';
import { planTable } from '../../../core/workflows/plan/table';
import { samplerFor, samplersOf } from '../../../core/goals/samplers';
import { choiceOf } from '../../../core/workflows/evaluate/choices';
import { parseParameters } from '../../../core/workflows/evaluate/methods';
import { implement } from '../context';
import { editPlan, replacePick, selectPlan } from './plan/making';

export default implement(planCalls, {
  methods: ({ goal }) => samplersOf[goal].map((sampler) => ({ ...choiceOf(sampler), honours: sampler.honours })),

  async roles({ question }, { project }) {
    const { constraints } = questionOf(project.document, question).plan;
    const network = await project.network();
    const nodes = (role: NodeRole): Int32Array => Int32Array.from(nodesInRole(constraints, role, network));
    return { forbid: nodes('forbid'), require: nodes('require'), observed: nodes('observed') };
  },

  async configure({ question: id, changes, parameters }, { project }) {
    checkChanges(changes, await project.network());
    await project.edit('change the settings of the plan', (draft) => {
      const question = questionOf(draft, id);
      applyChanges(question, changes);
      if (changes.method) samplerFor(question.goal, changes.method);
      if (!parameters) return;
      const sampler = samplerFor(question.goal, question.plan.options.method);
      parseParameters(sampler, { [sampler.id]: parameters });
      question.plan.parameters = parameters;
    });
  },

  async measure({ question, source }, context) {
    const { project } = context;
    if (source.kind === 'groups') requireAttribute(await project.network(), source.column);
    const read = source.kind === 'file' && (await (await import('./plan/reading')).readMeasurements(source, context));
    if (read && 'orders' in read) return read;
    await project.edit('change what a check measures', (draft, store) => {
      const { plan } = questionOf(draft, question);
      if (read) plan.measurements = { kind: 'file', name: read.name, content: store(read.content), order: read.order };
      else if (source.kind === 'groups') plan.measurements = source;
      else plan.measurements = source.kind === 'edges' ? { kind: 'edges' } : undefined;
    });
    return { warnings: read ? read.warnings : [] };
  },

  async loadPrior({ question: id, file, order }, context) {
    const read =
      file === undefined ? undefined : await (await import('./plan/reading')).readPrior({ file, order }, context);
    if (read && 'orders' in read) return read;
    await context.project.edit('change the prior', (draft, store) => {
      const question = questionOf(draft, id);
      question.priorMatrix = read && store(read.content.matrix);
      question.plan.priorFile = read && { name: read.name, stieltjes: read.content.stieltjes, order };
    });
    return { warnings: read?.warnings ?? [] };
  },

  select: ({ question }, context) => selectPlan(question, context),
  edit: editPlan,
  replace: replacePick,

  name: ({ question, plan, name }, { project }) =>
    project.edit('name the plan', (draft) => namePlan(questionOf(draft, question), plan, name)),

  show: ({ question: id, plan }, { project }) =>
    project.edit('', (draft) => (questionOf(draft, id).plan.shown = planOf(questionOf(draft, id), plan).id), {
      undoable: false,
    }),

  remove: ({ question: id, plan }, { project }) =>
    project.edit('delete the plan', (draft) => {
      const question = questionOf(draft, id);
      question.plan.plans.splice(question.plan.plans.indexOf(planOf(question, plan)), 1);
    }),

  restore({ question, plan }, { project }) {
    const saved = planOf(questionOf(project.document, question), plan);
    return project.edit("restore a plan's settings", (draft) => {
      if (saved.priorMatrix && saved.network !== draft.network.$chunk) {
        throw new SondeError('invalid-input', "That plan's prior was for an older graph. Load a prior for this one.");
      }
      restoreSettings(questionOf(draft, question), saved);
    });
  },

  async export({ question, plan: id, path, columns }, { project, files }) {
    const plan = planOf(questionOf(project.document, question), id);
    const stale = isStale(project.document, questionOf(project.document, question), plan);
    const [nodes, network] = await Promise.all([project.chunk(plan.nodes), project.network()]);
    await files.writeTable(path, planTable(plan, nodes, network, { stale, attributes: columns }));
  },
});
