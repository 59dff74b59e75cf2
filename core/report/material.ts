import type { NodeAttachment, Prediction } from '../attachment/results';
import type { Network } from '../graph/network';
import type { GraphSummary } from '../graph/summary';
import { isAnswered, type Answer } from '../project/answers';
import type { SourceFile } from '../project/data';
import type { ProjectDocument } from '../project/document';
import type { Estimates } from '../goals/estimates';
import type { Conclusions } from '../workflows/conclusions/conclusions';
import type { LearningCurve } from '../workflows/conclusions/learning-curve';
import { asksForMeasurements } from '../workflows/label/queue';
import type { Plan, PlanNodes } from '../project/plan';
import type { Question } from '../project/question';
import type { ReportDocument } from './blocks';
import type { Chance } from './chance';

/** How many of a model's predictions are printed. */
export const MOST_PREDICTIONS = 50;

/** What a report is about. That is enough to say which sections it can have. */
export interface Topic {
  readonly document: ProjectDocument;
  readonly question: Question;
}

export interface Planning {
  readonly plan: Plan;
  readonly nodes: PlanNodes;
  readonly stale: boolean;
  /** Absent for a stale plan, whose inputs are gone. */
  readonly chance?: Chance;
}

/** Where the figures came from. */
export interface Provenance {
  readonly version: string;
  readonly date: ReportDocument['date'];
  /** Files that the command named beside the graph's, each with its flag. */
  readonly inputs: readonly (SourceFile & { readonly flag: string })[];
  /** SHA-256 of the network and of the answers, as Sonde holds them. */
  readonly networkHash: string;
  readonly answersHash: string;
}

/** All that a report is written from. */
export interface Material extends Topic {
  readonly network: Network;
  readonly graph: GraphSummary;
  /** The ids of the sections that the report holds. */
  readonly sections: readonly string[];
  readonly planning?: Planning;
  /** Absent until something is answered. */
  readonly estimates?: Estimates;
  /** Present with the estimates. */
  readonly conclusions?: Conclusions;
  readonly learningCurve?: LearningCurve;
  /** Present when the graph is drawn. */
  readonly positions?: Float32Array;
  /** The latest predictions of each attachment model, in the order of the models. */
  readonly forecasts: readonly (readonly Prediction[])[];
  /** Where newcomers link, by the latest model. */
  readonly attachment?: NodeAttachment;
  readonly provenance: Provenance;
}

/** The answers that estimates rest on, of nodes and of measurements. */
export function givenAnswers(question: Question): Answer[] {
  return [...question.answers, ...(asksForMeasurements(question) ? question.plan.measured : [])].filter(isAnswered);
}

/** Whether anything has been done about the question. A project may hold attachment models and nothing else. */
export function isPursued(question: Question): boolean {
  return question.plan.plans.length > 0 || givenAnswers(question).length > 0 || !!question.evaluate.comparison;
}
