import { idTable } from '../../graph/network';
import type { Answer } from '../../project/answers';
import type { Plan, PlannedPick } from '../../project/plan';
import { errorOf, shareRemoved } from '../../project/planning/figures';
import { present, strong, table, type Block, type ColumnOf } from '../blocks';
import type { Material } from '../material';
import { answersByPick, nameById } from '../picks';
import { answerText, columnFormat, givenName, inTable, listOf, number } from '../wording';

const MOST_INFORMED = 3;

export function explainColumns({ scoredByError, picks }: Plan): string {
  return present([
    scoredByError && '“Removes” is the share of the squared error still left that a check takes away.',
    !scoredByError &&
      picks.some(({ gain }) => gain !== undefined) &&
      '“Score” is the method’s own measure of what a check adds.',
    picks.some(({ informs }) => informs !== undefined) && '“Informs” counts the nodes that it tells something about.',
  ]).join(' ');
}

/** The plan's first `count` picks. `inFull` adds the nodes that each informs most. */
export function pickTable(material: Material, count: number, caption: string, { inFull = false } = {}): Block {
  const { network, question } = material;
  const {
    plan,
    nodes: { members, informed },
  } = material.planning!;
  const picks = plan.picks.slice(0, count);
  const answers = answersByPick(question, plan);
  const longestId = picks.reduce((longest, { id }) => Math.max(longest, id.length), 0);

  const numbers = (
    title: string,
    value: (pick: PlannedPick) => number | undefined,
    digits?: number,
    unit = '',
  ): ColumnOf<PlannedPick> => {
    const format = columnFormat(picks.map(value), digits);
    return { title, numeric: true, width: 1.3, cell: (pick) => format(value(pick))?.concat(unit) };
  };
  const percentRemoved = (pick: PlannedPick): number | undefined => {
    const share = shareRemoved(plan, pick);
    return share === undefined ? undefined : 100 * share;
  };
  const name = ({ id }: PlannedPick): string | undefined => {
    const given = givenName(network, idTable(network).get(id));
    return given && inTable(given);
  };
  const mostInformed = ({ id }: PlannedPick, at: number): string | undefined => {
    const others = informed[at].filter((other) => other !== id).slice(0, MOST_INFORMED);
    return (
      listOf(
        others.map((other) => nameById(material, other)),
        MOST_INFORMED,
      ) || undefined
    );
  };

  return table<PlannedPick>(caption, picks, [
    { title: 'No.', width: picks.length > 999 ? 0.8 : 0.55, cell: (_, at) => number(at + 1) },
    {
      title: members ? 'Measurement' : 'Node',
      width: longestId > 14 ? 3.6 : longestId > 6 || members || picks.some(({ required }) => required) ? 2.6 : 1.2,
      cell({ id, required }) {
        const text = inFull ? strong(inTable(id)) : inTable(id);
        return required ? [text, ' (required)'] : text;
      },
    },
    !members && network.nameAttribute && { title: 'Name', width: 3.6, cell: name },
    plan.scoredByError ? numbers('Removes', percentRemoved, 2, '%') : numbers('Score', ({ gain }) => gain),
    numbers('Error left', ({ objective }) => errorOf(plan, objective), 4),
    numbers('Cost', ({ cost }) => cost),
    numbers('Informs', ({ informs }) => informs),
    inFull && { title: 'Most of all', width: 3.6, cell: mostInformed },
    { title: 'Answer', width: 1.8, cell: ({ id }) => describeAnswer(answers.get(id)) },
  ]);
}

function describeAnswer(answer?: Answer): string | undefined {
  if (answer?.label !== undefined) return answerText(answer.label);
  return answer && (answer.status === 'skipped' ? 'Skipped' : 'Cannot be checked');
}
