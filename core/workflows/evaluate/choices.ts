import * as z from 'zod';
import { goals, type GoalId } from '../../goals';
import { attributeText, type Attribute, type Network } from '../../graph/network';
import { samplersOf } from '../../goals/samplers';
import { estimatorsFor, samplerTitle, SONDE_ESTIMATOR, type EstimatorChoice } from './methods';
import { byName, MOST_CLASSES } from './truth';

export interface Choice {
  id: string;
  title: string;
  /** The JSON Schema of its settings. */
  parameters: { properties?: Record<string, unknown> };
}

export interface TruthColumn {
  name: string;
  /** How many nodes have an entry. */
  known: number;
  /** Empty for values. */
  classes: string[];
}

/** What a comparison can be made of, as plain data for a form. */
export interface ComparisonChoices {
  goal: GoalId;
  /** The goal's own first. */
  samplers: Choice[];
  /** Besides Sonde's, each with the samplers that it can follow. */
  estimators: (Choice & { samplers: string[] })[];
  /** The likeliest first. */
  columns: TruthColumn[];
}

const TRUTH_NAME = /label|class|truth|value|communit|categor/i;
const POSITION_NAME = /^(x|y|z|lat|latitude|lon|lng|long|longitude)$/i;

export function choiceOf({ id, title, parameters }: EstimatorChoice): Choice {
  return { id, title, parameters: parameters ? z.toJSONSchema(parameters, { io: 'input' }) : {} };
}

export function comparisonChoices(goal: GoalId, { attributes }: Network): ComparisonChoices {
  const samplers = samplersOf[goal];
  const estimators: ComparisonChoices['estimators'] = [];
  for (const sampler of samplers) {
    for (const estimator of estimatorsFor(goal, sampler)) {
      const known = estimators.find(({ id }) => id === estimator.id);
      if (known) known.samplers.push(sampler.id);
      else if (estimator.id !== SONDE_ESTIMATOR) estimators.push({ ...choiceOf(estimator), samplers: [sampler.id] });
    }
  }
  const promise = ({ name }: TruthColumn): number => Number(TRUTH_NAME.test(name)) - Number(POSITION_NAME.test(name));
  return {
    goal,
    samplers: samplers.map((sampler) => ({ ...choiceOf(sampler), title: samplerTitle(goal, sampler) })),
    estimators,
    columns: attributes
      .flatMap((attribute) => truthColumn(goal, attribute) ?? [])
      .sort((a, b) => promise(b) - promise(a) || a.classes.length - b.classes.length),
  };
}

/** Nothing for a column that cannot be the truth: text for values, and for classes one whose entries never repeat. */
function truthColumn(goal: GoalId, attribute: Attribute): TruthColumn | undefined {
  const { name } = attribute;
  if (goals[goal].numeric) {
    if (attribute.kind !== 'number') return undefined;
    return {
      name,
      classes: [],
      known: attribute.values.reduce((count, value) => count + Number(!Number.isNaN(value)), 0),
    };
  }
  const classes = new Set<string>();
  let known = 0;
  for (let node = 0; node < attribute.values.length; node++) {
    const text = attributeText(attribute, node).trim();
    if (text === '') continue;
    if (classes.add(text).size > MOST_CLASSES) return undefined;
    known++;
  }
  return classes.size < known ? { name, known, classes: [...classes].sort(byName) } : undefined;
}
