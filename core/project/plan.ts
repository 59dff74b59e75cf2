/** What the plan feature saves in each question. */
export type PlanState = Record<string, never>;

export function emptyPlanState(): PlanState {
  return {};
}
