import { labelCalls } from '../../../core/contract/label';
import { answersTable, queueTable } from '../../../core/workflows/label/write-results';
import { quote } from '../../../core/formats/report';
import { questionOf } from '../../../core/project/document';
import { fingerprint } from '../../../core/project/fingerprint';
import { recordAnswer, withdrawAnswers } from '../../../core/project/labelling/answering';
import { ensureClass, removeClass, renameClass } from '../../../core/project/labelling/classes';
import { recordNote } from '../../../core/project/labelling/notes';
import { implement } from '../context';
import { currentEstimates, estimateAhead, pageOfEstimates } from './label/estimates';
import { importLabels } from './label/import';
import { editQuestion, forJobs, membersOf, requireSubject } from './label/question';
import { currentQueue } from './label/queue';

const ACTIONS = { answered: 'answer', skipped: 'skip', uncheckable: 'give up on' };

export default implement(labelCalls, {
  async answer({ question, ...answer }, context) {
    const { project, workspace } = context;
    const reviewer = workspace.reviewer.name;
    await editQuestion(project, question, `${ACTIONS[answer.status]} ${quote(answer.id)}`, (draft, saved) => {
      requireSubject(project, saved, answer);
      recordAnswer(draft, saved, { ...answer, reviewer, time: Date.now() });
    });
    estimateAhead(context, questionOf(project.document, question));
  },

  note: ({ question, ...note }, { project }) =>
    editQuestion(project, question, `write a note on ${quote(note.id)}`, (draft, saved) => {
      requireSubject(project, saved, note);
      recordNote(draft, saved, note);
    }),

  async reviewer({ name }, { workspace: { reviewer } }) {
    if (name !== undefined) await reviewer.rename(name);
    return reviewer.name;
  },

  withdraw: ({ question, id, measurement }, { project }) =>
    editQuestion(project, question, `clear the answer for ${quote(id)}`, (draft, saved) =>
      withdrawAnswers(draft, saved, measurement, (answer) => answer.id === id),
    ),

  unskip: ({ question }, { project }) =>
    editQuestion(project, question, 'ask again for what was skipped', (draft, saved) => {
      for (const measurement of [false, true]) {
        withdrawAnswers(draft, saved, measurement, ({ status }) => status === 'skipped');
      }
    }),

  addClass: ({ question, name }, { project }) =>
    editQuestion(project, question, `add the class ${quote(name)}`, (draft) => ensureClass(draft, name)),

  renameClass: ({ question, from, to }, { project }) =>
    editQuestion(project, question, `turn the class ${quote(from)} into ${quote(to)}`, (draft, saved) =>
      renameClass(draft, saved, from, to),
    ),

  removeClass: ({ question, name }, { project }) =>
    editQuestion(project, question, `remove the class ${quote(name)}`, (draft, saved) =>
      removeClass(draft, saved, name),
    ),

  setOptions: ({ question, options }, { project }) =>
    editQuestion(project, question, 'change the settings', (draft, saved) => {
      if (fingerprint(options) !== fingerprint(saved.label.options)) draft.label.options = options;
    }),

  import: importLabels,

  estimates: ({ question, change }, context) =>
    currentEstimates(context, questionOf(context.project.document, question), change),

  estimatesPage: ({ question, after }, context) =>
    pageOfEstimates(context, questionOf(context.project.document, question), after),

  queue: ({ question, ...wanted }, context) =>
    currentQueue(context, questionOf(context.project.document, question), wanted),

  explain({ question: asked, id }, { project, worker }) {
    const question = questionOf(project.document, asked);
    requireSubject(project, question, { id });
    return worker.label.explain({ question: forJobs(question), id });
  },

  members: ({ question, id }, { project }) => membersOf(project, questionOf(project.document, question), id),

  async exportEstimates({ question: id, path }, context) {
    await context.files.output(path, 'nodes');
    const question = questionOf(context.project.document, id);
    const estimates = await currentEstimates(context, question, false);
    const input = { question: forJobs(question), estimates, path };
    await context.files.write(path, await context.side.label.writeEstimates(input));
  },

  async exportQueue({ question, path, count }, context) {
    const { files, project } = context;
    await files.output(path, 'nodes');
    const queue = await currentQueue(context, questionOf(project.document, question), { count });
    await files.writeTable(path, queueTable(queue, await project.network()));
  },

  async exportAnswers({ question, path }, { files, project }) {
    await files.writeTable(path, answersTable(questionOf(project.document, question), await project.network()));
  },
});
