import { classes } from './classes/goal';
import type { Goal, GoalId } from './goal';
import { positives } from './positives/goal';
import { values } from './values/goal';

export { goalIds, type Goal, type GoalId } from './goal';

export const goals: Record<GoalId, Goal> = { values, classes, positives };
