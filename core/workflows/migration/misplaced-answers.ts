import { idTable } from '../../graph/network';
import type { Answer } from '../../project/answers';
import type { ProjectDocument } from '../../project/document';
import { matchNodes, strandedId } from '../update/match-nodes';
import type { MigrationStep } from './step';

/**
 * The first release left answers on their row numbers when a newer table was imported. The history still has both
 * tables, so each such answer is marked with the row that it was given for. It is not moved unasked, since reports
 * may have been made from the project as it is. The step remembers the state before, and so serves one project.
 */
export function misplacedAnswerMarker(): MigrationStep {
  const homes = new Map<string, string>();
  const keyOf = (question: string, { id, label, time }: Answer): string => JSON.stringify([question, id, label, time]);
  let last: { saved: ProjectDocument; numbered?: boolean } | undefined;
  return (draft, { read, saved }) => {
    const [earlier, later] = [last, (last = { saved, numbered: draft.data.source?.report.numbered })];
    const file = earlier?.saved.data.source?.graph;
    if (file && file.sha256 !== saved.data.source?.graph.sha256 && (earlier.numbered || later.numbered)) {
      const [before, after] = [earlier, later].map(({ saved, numbered }) => ({ rows: read(saved.network), numbered }));
      const matches = matchNodes(before, after);
      for (const { id: question, answers } of earlier.saved.questions) {
        for (const answer of answers) {
          const home = homes.get(keyOf(question, answer)) ?? answer.id;
          const row = idTable(before.rows).get(home);
          if (row === undefined) continue;
          homes.set(keyOf(question, answer), after.rows.ids[matches[row]] ?? strandedId(home, file.name));
        }
      }
    }
    if (homes.size === 0) return;
    saved.questions.forEach(({ id: question, answers }, index) =>
      answers.forEach((answer, at) => {
        const id = homes.get(keyOf(question, answer)) ?? answer.id;
        if (id !== answer.id) draft.questions[index].answers[at].givenFor = { id };
      }),
    );
  };
}
