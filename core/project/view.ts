/** What the view feature saves in the project. */
export type ViewState = Record<string, never>;

export function emptyViewState(): ViewState {
  return {};
}
