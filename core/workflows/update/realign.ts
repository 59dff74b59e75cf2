import type { Question } from '../../project/question';

/**
 * Moves the answers that an earlier release left on other rows to those that they were given for. One whose row has
 * been answered since is kept as stranded.
 */
export function realignAnswers(draft: Question, { answers }: Question): void {
  const taken = new Set(answers.filter(({ givenFor }) => !givenFor).map(({ id }) => id));
  if (taken.size === answers.length) return;
  draft.answers = answers.map(({ givenFor, ...answer }) => {
    let id = givenFor?.id ?? answer.id;
    while (givenFor && taken.has(id)) id += ', earlier';
    taken.add(id);
    return { ...answer, id };
  });
}
