/** What the data feature saves in the project. */
export type DataState = Record<string, never>;

export function emptyDataState(): DataState {
  return {};
}
