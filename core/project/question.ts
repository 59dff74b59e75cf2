import type { GoalId } from '../goals';
import type { SymmetricMatrix } from '../linalg/sparse';
import { modelSettings, type ModelSettings } from '../model/settings';
import type { Answer } from './answers';
import type { ChunkRef } from './chunks';
import { emptyEvaluateState, type EvaluateState } from './evaluate';
import { emptyLabelState, type LabelState } from './label';
import { emptyPlanState, type PlanState } from './plan';

/** The settings of a plan that make sense for one goal only. */
type GoalChoices = Pick<PlanState['options'], 'method' | 'targetError' | 'exchanges'> & Pick<PlanState, 'parameters'>;

/** One thing that the analyst wants to know about the network, with its own answers and results. */
export interface Question {
  id: string;
  name: string;
  goal: GoalId;
  settings: ModelSettings;
  /** Ω₀ from a file, in place of the prior that the settings describe. */
  priorMatrix?: ChunkRef<SymmetricMatrix>;
  /** In the order of their keys and colours. Every class that an answer names is here. */
  classes: string[];
  /** The class that the goal *positives* looks for. */
  positiveClass?: string;
  /** A class that exists only because it was typed as the class to find. */
  provisionalClass?: string;
  /** Columns of the node table that have served as answers or truth. They never reach the model. */
  outcomeColumns?: string[];
  /** Oldest first. */
  answers: Answer[];
  plan: PlanState;
  /** What was chosen for planning under the other goals, for when the question goes back to one. */
  planByGoal?: Partial<Record<GoalId, GoalChoices>>;
  label: LabelState;
  evaluate: EvaluateState;
}

export function createQuestion(id: string, name: string, goal: GoalId): Question {
  return {
    id,
    name,
    goal,
    settings: modelSettings.parse({}),
    classes: [],
    answers: [],
    plan: emptyPlanState(),
    label: emptyLabelState(),
    evaluate: emptyEvaluateState(),
  };
}
