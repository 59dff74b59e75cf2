/** What the arrivals feature saves in the project. */
export type ArrivalsState = Record<string, never>;

export function emptyArrivalsState(): ArrivalsState {
  return {};
}
