import { idTable } from '../../graph/network';
import type { Answer } from '../../project/answers';
import type { Plan, PlannedPick } from '../../project/plan';
import { errorOf, shareRemoved } from '../../workflows/plan/figures';
import { present, strong, table, type ColumnOf, type Table } from '../blocks';
import type { Material } from '../material';
import { answersByPick, nameById, unitOfErrors } from '../picks';
import { answerText, columnFormat, givenName, inTable, listOf, number, titleIn } from '../wording';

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
export function pickTable(material: Material, count: number, caption: string, { inFull = false } = {}): Table {
  const { network, question } = material;
  const {
    plan,
    nodes: { members, informed },
  } = material.planning!;
  const picks = plan.picks.slice(0, count);
  const answers = answersByPick(question, plan);

  const numbers = (
    title: string,
    value: (pick: PlannedPick) => number | undefined,
    digits?: number,
    unit = '',
  ): ColumnOf<PlannedPick> => {
    const format = columnFormat(picks.map(value), digits);
    return { title, numeric: true, cell: (pick) => format(value(pick))?.concat(unit) };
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
    { title: 'No.', cell: (_, at) => number(at + 1) },
    {
      title: members ? 'Measurement' : 'Node',
      cell({ id, required }) {
        const text = inFull ? strong(inTable(id)) : inTable(id);
        return required ? [text, ' (required)'] : text;
      },
    },
    !members && network.nameAttribute && { title: 'Name', cell: name },
    plan.scoredByError ? numbers('Removes', percentRemoved, 2, '%') : numbers('Score', ({ gain }) => gain),
    numbers(titleIn('Error left', unitOfErrors(material, plan)), ({ objective }) => errorOf(plan, objective), 4),
    numbers('Cost', ({ cost }) => cost),
    numbers('Informs', ({ informs }) => informs),
    inFull && { title: 'Most of all', cell: mostInformed },
    { title: 'Answer', cell: ({ id }) => describeAnswer(answers.get(id)) },
  ]);
}

function describeAnswer(answer?: Answer): string | undefined {
  if (answer?.label !== undefined) return answerText(answer.label);
  return answer && (answer.status === 'skipped' ? 'Skipped' : 'Cannot be checked');
}
