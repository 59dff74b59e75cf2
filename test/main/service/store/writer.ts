import { writeSync } from 'node:fs';
import { Workspace } from '../../../../main/service/workspace';

// Answers until it is killed or the disk refuses. The discarded ballast makes the file compact every few answers.
const workspace = new Workspace(undefined, { opened() {}, changed() {} });
await workspace.attend((scope) => workspace.open(scope, process.argv[2], {}));
const project = workspace.project!;
try {
  for (;;) {
    const label = project.document.questions[0].answers.length;
    await project.edit('answer', (draft) => {
      draft.questions[0].answers.push({ id: `n${label}`, status: 'answered', label, time: 0 });
    });
    writeSync(1, `${label}\n`);
    await project.edit('', (draft, store) => Object.assign(draft, { ballast: store(new Float64Array(30_000)) }), {
      undoable: false,
    });
  }
} catch (error) {
  writeSync(1, `${error.code}: ${error.message}\n`);
  await workspace.close();
}
