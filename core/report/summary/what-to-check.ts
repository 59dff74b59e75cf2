import { goals } from '../../goals';
import { checksLeft, currentPlan } from '../../workflows/label/queue';
import type { Plan } from '../../project/plan';
import { shortfallOf } from '../../workflows/plan/figures';
import type { Question } from '../../project/question';
import { sentences, type Optional, type Text } from '../blocks';
import type { Material } from '../material';
import { answersByPick, countPicks, isDefaultMethod, methodTitle, pickName } from '../picks';
import { checks, inSentence, number, quoted, strongList } from '../wording';

/** The names take up at most about two lines. */
const MOST_NAMED = 8;
const ROOM_FOR_NAMES = 110;

/** One sentence that names the checks still to make. */
export function nextChecks(material: Material): Text {
  const { planning, question, estimates } = material;
  if (!planning) return describeBudget(question);
  const { plan } = planning;
  if (plan.picks.length === 0) return shortfallOf(plan) ?? 'The plan is empty.';
  const answers = answersByPick(question, plan);
  const open = plan.picks.filter(({ id }) => !answers.has(id));
  if (open.length === 0) return `The plan has been carried out. It was for ${countPicks(plan)}.`;
  const names = fittingNames(open.slice(0, MOST_NAMED).map(({ id }) => pickName(material, plan, id)));
  const verb = plan.setup.measurements ? 'Take' : 'Check';
  const opening = `${estimates ? `Next, ${verb.toLowerCase()}` : verb} ${countPicks(plan, open.length)}`;
  return [opening, names.length < open.length ? ', starting with ' : ': ', strongList(names), '.'];
}

/** What else there is to say of the plan. */
export function whatToCheck(material: Material): Optional<Text> {
  const plan = material.planning?.plan;
  if (!plan?.picks.length) return undefined;
  const answers = answersByPick(material.question, plan);
  const statuses = plan.picks.flatMap(({ id }) => answers.get(id)?.status ?? []);
  const done = statuses.filter((status) => status === 'answered').length;
  const underWay = statuses.length < plan.picks.length;
  return sentences(
    underWay && (!material.estimates || !isDefaultMethod(plan) || plan.editedFrom) && purposeOf(material, plan),
    underWay && done > 0 && `${checks(done)} of the plan ${done === 1 ? 'has' : 'have'} been made already.`,
    statuses.length > done && `${countPicks(plan, statuses.length - done)} had to be passed over.`,
    shortfallOf(plan),
  );
}

/** Where a plan is not reported, the queue has taken over from it. */
function describeBudget(question: Question): Text {
  const left = checksLeft(question);
  if (left === undefined) return 'No further checks are planned.';
  const budget = checks(currentPlan(question)!.picks.length);
  return left === 0
    ? `No further checks are planned: the budget of ${budget} is spent.`
    : `The budget of ${budget} has ${number(left)} left. They are chosen one by one, in the light of the answers so far.`;
}

function fittingNames(names: readonly string[]): string[] {
  let length = 0;
  return names.filter((name) => (length += inSentence(name).length + 2) <= ROOM_FOR_NAMES);
}

function purposeOf({ question: { positiveClass } }: Material, plan: Plan): string {
  const chosen = plan.picks.length === 1 ? 'The check was chosen' : 'The checks were chosen';
  if (plan.editedFrom) return 'The plan was edited by hand.';
  if (!isDefaultMethod(plan)) return `${chosen} by the method ${quoted(methodTitle(plan))}.`;
  return `${chosen} ${goals[plan.goal].purpose(positiveClass && quoted(positiveClass))}.`;
}
