import { goals, type Question } from '../../../core/contract';
import {
  budgetsUpTo,
  comparisonSettings,
  type ComparisonChoices,
  type ComparisonSettings,
} from '../../../core/contract/evaluate';

const USUAL_BUDGET = 100;
/** Fewer answers than this leave too little to pick from and to score. */
export const LEAST_ANSWERS = 4;

/** The form as the analyst has filled it in. It may name what another goal or an older graph had. */
export interface Draft {
  /** A column's name, null for the analyst's own answers, and absent while nothing was chosen. */
  truth?: string | null;
  positive?: string;
  budget?: number;
  /** Besides Sonde's own and random picks, which always run. */
  samplers: string[];
  estimators: string[];
  repeats: Pick<ComparisonSettings, 'draws' | 'seed'>;
  parameters: ComparisonSettings['parameters'];
}

export interface TruthSource {
  /** Absent for the analyst's own answers. */
  column?: string;
  known: number;
  classes: readonly string[];
}

/** The form that would give a saved comparison again, or the blank one. */
export function draftFrom(settings?: ComparisonSettings): Draft {
  const { draws, seed, parameters, methods } = settings ?? comparisonSettings.parse({ budgets: [1] });
  const parts = methods.map((method) => method.split('+'));
  return {
    truth: settings && (settings.truth ?? null),
    positive: settings?.positive,
    budget: settings?.budgets.at(-1),
    samplers: [...new Set(parts.map(([sampler]) => sampler))],
    estimators: [...new Set(parts.flatMap(([, estimator]) => estimator ?? []))],
    repeats: { draws, seed },
    parameters,
  };
}

export function truthSources({ columns }: ComparisonChoices, { answers, classes }: Question): TruthSource[] {
  const answered = answers.filter(({ status }) => status === 'answered').length;
  return [
    ...columns.map(({ name, known, classes }) => ({ column: name, known, classes })),
    ...(answered >= LEAST_ANSWERS ? [{ known: answered, classes }] : []),
  ];
}

/** The methods that the form offers: all but Sonde's own and random picks. */
export function baselinesOf({ samplers }: ComparisonChoices): ComparisonChoices['samplers'] {
  return samplers.slice(1).filter(({ id }) => id !== 'random');
}

/** The request that the form stands for: each chosen sampler with Sonde's estimate and with each chosen other one. */
export function settingsOf(
  draft: Draft,
  choices: ComparisonChoices,
  source: TruthSource,
  question: Question,
): ComparisonSettings {
  const own = choices.samplers[0].id;
  const samplers = [
    own,
    'random',
    ...baselinesOf(choices)
      .map(({ id }) => id)
      .filter((id) => draft.samplers.includes(id)),
  ];
  const estimators = choices.estimators.filter(({ id }) => draft.estimators.includes(id));
  const pairs = samplers.flatMap((sampler) => [
    [sampler],
    ...estimators.filter((estimator) => estimator.samplers.includes(sampler)).map(({ id }) => [sampler, id]),
  ]);
  const positive = [draft.positive, question.positiveClass, source.classes[0]].find((name) =>
    source.classes.includes(name!),
  );
  return {
    ...draft.repeats,
    truth: source.column,
    positive: goals[choices.goal].search ? positive : undefined,
    budgets: budgetsUpTo(draft.budget ?? Math.max(1, Math.min(USUAL_BUDGET, Math.floor(source.known / 3)))),
    methods: pairs.map(([sampler, ...rest]) => [sampler === own ? 'default' : sampler, ...rest].join('+')),
    parameters: Object.fromEntries(Object.entries(draft.parameters).filter(([id]) => pairs.flat().includes(id))),
  };
}
