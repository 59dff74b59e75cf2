import * as z from 'zod';
import { reportOptions } from '../project/report';
import { call, outputFile, questionId, type Calls } from './call';

export { reportOptions, type ReportState } from '../project/report';

export interface SectionChoice {
  id: string;
  title: string;
  description: string;
  /** What the project lacks for it, as a sentence. Such a section is left out. */
  lacking?: string;
  stale?: boolean;
}

export interface ReportOutline {
  defaultTitle: string;
  sections: SectionChoice[];
}

export interface ReportResult {
  /** The ids of the sections that it holds. */
  sections: string[];
  warnings: string[];
}

const about = z.object({ question: questionId });

export const reportCalls = {
  outline: call(about).returns<ReportOutline>(),
  /** Changes only the options that are given. */
  configure: call(reportOptions).returns(),
  preview: call(about, 'Making the report').returns<ReportResult & { pdf: Uint8Array }>(),
  /** `inputs` are files, beside the graph's, that the work rests on. The report gives their hashes. */
  save: call(
    about.extend({ path: outputFile, inputs: z.array(z.object({ flag: z.string(), path: z.string() })).default([]) }),
    'Making the report',
  ).returns<ReportResult>(),
} satisfies Calls;
