/** What the evaluate feature saves in each question. */
export type EvaluateState = Record<string, never>;

export function emptyEvaluateState(): EvaluateState {
  return {};
}
