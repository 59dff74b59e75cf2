import { projectCalls } from '../../../core/contract/project';
import { addQuestion, refuseTakenName, removeQuestion, updateQuestion } from '../../../core/project/question-edits';
import { questionOf } from '../../../core/project/document';
import { nextRound, roundName } from '../../../core/project/new-round';
import { implement } from '../context';
import { findExample, listExamples, openExample } from '../examples';
import { isSameFile } from '../files';
import { isWritable } from '../store/writable';
import { checkAttributes, usableColumns } from '../../../core/workflows/attributes';
import { withholdTruth } from './withhold';

export default implement(projectCalls, {
  async open({ path, copy, salvage }, { workspace, files, scope }) {
    const recent = await workspace.recent.list();
    if (recent.some((project) => project.path === path)) files.allow(path, 'read');
    files.checkChosen(path, 'read');
    if (!copy && isSameFile(path, workspace.project?.path)) return { warnings: [] };
    if (copy || salvage) await files.input(path);
    const uploaded = files.isUpload(path);
    const warnings = await workspace.open(scope, path, { copy: copy || uploaded, salvage });
    if (salvage && scope.project?.path) {
      warnings.push(`What could be read is saved as a new project, ${scope.project.path}.`);
    } else if (uploaded) {
      warnings.push(
        `A browser cannot save into the file that you chose, so your work is saved in ${scope.project?.path}.`,
      );
    }
    return { warnings };
  },

  async resume(source, { workspace, files, scope }) {
    if ('example' in source) return workspace.resume(scope, (await findExample(source.example)).path);
    const { path } = source;
    if ((await workspace.recent.list()).some((project) => project.path === path)) return false;
    await files.input(path);
    const opensInPlace = /\.sonde$/i.test(path) && !files.isUpload(path) && (await isWritable(path));
    return !opensInPlace && workspace.resume(scope, path);
  },

  isSalvageable: async ({ path }, { workspace, files }) => workspace.isSalvageable(await files.input(path)),

  close: (_, { workspace, scope }) => workspace.close(scope),

  async saveAs({ path, overwrite }, { workspace, files, project }) {
    if (isSameFile(path, project.path)) return;
    await workspace.saveAs(project, await files.output(path, 'project'), overwrite);
  },

  async saveCopy({ path, overwrite }, { workspace, files, project }) {
    await workspace.saveCopy(project, await files.output(path, 'project'), overwrite);
  },

  recent: (_, { workspace }) => workspace.recent.list(),
  forgetRecent: ({ path }, { workspace }) => workspace.recent.forget(path),
  examples: listExamples,
  openExample: ({ id }, context) => openExample(id, context),

  async rename({ name }, { workspace, project }) {
    await project.edit('rename the project', (draft) => (draft.name = name));
    if (project.path) await workspace.recent.add(project.path, name);
  },

  undo: (_, { project }) => project.undo(),
  redo: (_, { project }) => project.redo(),

  async addQuestion(request, { project }) {
    const id = crypto.randomUUID();
    await project.edit('add a question', (draft) => addQuestion(draft, { id, ...request }));
    return id;
  },

  async addRound({ question, name }, { project }) {
    const id = crypto.randomUUID();
    await project.edit('start a new round', (draft) => {
      const { document } = project;
      const earlier = questionOf(document, question);
      const named = { id, name: name ?? roundName(document, earlier) };
      refuseTakenName(document, id, named.name);
      draft.questions.push(nextRound(document, earlier, project.readChunk(document.network), named));
      draft.activeQuestion = id;
    });
    return id;
  },

  selectQuestion: ({ question }, { project }) =>
    project.edit('', (draft) => (draft.activeQuestion = questionOf(draft, question).id), { undoable: false }),

  removeQuestion: ({ question }, { project }) =>
    project.edit('remove a question', (draft) => removeQuestion(draft, question)),

  attributes: async ({ question }, { project }) =>
    usableColumns(questionOf(project.document, question), await project.network()),

  withhold: ({ question, column }, context) =>
    withholdTruth(column, questionOf(context.project.document, question), context),

  async updateQuestion({ question, ...changes }, { project }) {
    if (changes.settings)
      checkAttributes(changes.settings.attributes, questionOf(project.document, question), await project.network());
    const label = changes.goal ? 'change the goal' : changes.name ? 'rename the question' : 'change the settings';
    return project.edit(label, (draft) => {
      const edited = questionOf(draft, question);
      if (changes.name !== undefined) refuseTakenName(draft, edited.id, changes.name);
      updateQuestion(edited, changes);
    });
  },

  chunk: (ref, { project }) => project.chunk(ref),
  checkOutput: async ({ path, kind }, { files }) => void (await files.output(path, kind)),
  writeFile: ({ path, content }, { files }) => files.write(path, content),
});
