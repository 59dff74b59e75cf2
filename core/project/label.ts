/** What the label feature saves in each question. */
export type LabelState = Record<string, never>;

export function emptyLabelState(): LabelState {
  return {};
}
