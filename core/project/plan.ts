import type { MatrixOrder } from '../formats/matrix-order';
import type { GoalId } from '../goals';
import type { SymmetricMatrix } from '../linalg/sparse';
import type { ModelSettings } from '../model/settings';
import type { PlanResult } from '../sampling/problem';
import type { Answer } from './answers';
import type { ChunkRef } from './chunks';
import { constraintOptions, planOptions, type Constraints, type PlanOptions } from './planning/options';

/** The entries of a measurement matrix from a file. Nodes go by id, so that the rows outlive a newer import. */
export interface MeasurementFile {
  /** One for each row. */
  names: string[];
  rows: Int32Array;
  nodes: string[];
  weights: Float64Array;
}

/** What one check measures, where that is not one node. */
export type MeasurementSource =
  | { kind: 'groups'; column: string }
  | { kind: 'edges' }
  | { kind: 'file'; name: string; content: ChunkRef<MeasurementFile>; order?: MatrixOrder };

/** What the analyst has set for the next plan. */
export interface PlanSetup {
  options: PlanOptions;
  /** The chosen method's own parameters. */
  parameters: Record<string, unknown>;
  constraints: Constraints;
  measurements?: MeasurementSource;
  /** The results of such measurements, with the row's name as the id. Results of other sources' rows are kept unused. */
  measured: Answer[];
  /** Describes the question's `priorMatrix`. */
  priorFile?: { name: string; stieltjes: boolean; order?: MatrixOrder };
}

export interface PlannedPick {
  /** A node's id, or the name of a measurement. */
  id: string;
  /** Absent when it is infinite, or the method has none. */
  gain?: number;
  objective?: number;
  /** How many nodes the pick tells something about. */
  informs?: number;
  cost?: number;
  required?: boolean;
  estimated?: boolean;
}

/** The ids behind each pick, in the order of the picks. */
export interface PlanNodes {
  /** The nodes that the pick informs most. */
  informed: string[][];
  /** The nodes that a measurement covers. Absent for a plan of single nodes. */
  members?: string[][];
}

export interface Plan extends Omit<PlanResult, 'picks'> {
  id: string;
  /** Naming a plan keeps it. The latest plan, which has no name, is replaced by the next that is made. */
  name?: string;
  /** Milliseconds since 1970. */
  time: number;
  picks: PlannedPick[];
  nodes: ChunkRef<PlanNodes>;
  /** Which of the constraints' columns the method could not use, as a sentence. */
  ignored?: string;
  /** Why no candidate was left, as a sentence. */
  exhausted?: string;
  /** Set on a plan edited by hand: the plan that the edits began from. */
  editedFrom?: {
    picks: number;
    objective?: number;
    spent?: number;
    /** What it is called until it has a name, if that plan was a kept one. It then stands beside the latest plan. */
    title?: string;
    /** The picks that were taken out by hand. */
    removed?: string[];
  };
  /** What it was made with. */
  goal: GoalId;
  /** The id of the network's chunk. */
  network: string;
  settings: ModelSettings;
  priorMatrix?: ChunkRef<SymmetricMatrix>;
  positiveClass?: string;
  setup: Omit<PlanSetup, 'measured'>;
  inputs: string;
}

export interface PlanState extends PlanSetup {
  /** Oldest first. */
  plans: Plan[];
  shown?: string;
}

export function emptyPlanState(): PlanState {
  return {
    options: planOptions.parse({}),
    parameters: {},
    constraints: constraintOptions.parse({}),
    measured: [],
    plans: [],
  };
}

/** The plan that the workbench shows and a report describes. */
export function shownPlan({ plan }: { plan: PlanState }): Plan | undefined {
  return plan.plans.find(({ id }) => id === plan.shown) ?? plan.plans.at(-1);
}
