import { classTally } from './classes/tally';
import type { GoalId } from './goal';
import { positiveTally } from './positives/tally';
import type { MakeTally } from './tally';
import { valueTally } from './values/tally';

export const tallies: Record<GoalId, MakeTally> = { values: valueTally, classes: classTally, positives: positiveTally };
