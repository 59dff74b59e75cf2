/** What the report feature saves in the project. */
export type ReportState = Record<string, never>;

export function emptyReportState(): ReportState {
  return {};
}
