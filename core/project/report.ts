import * as z from 'zod';
import { parameter } from '../parameters';

/** How the analyst has set up the report. */
export const reportOptions = z.object({
  title: parameter(z.string().trim().max(300).optional(), {
    title: 'Title',
    description: "The report's title. Unset, it is the question's name, or else its goal.",
  }),
  author: parameter(z.string().trim().max(200).optional(), {
    title: 'Author',
    description: 'Who prepared the report.',
  }),
  notes: parameter(z.string().max(20_000).optional(), {
    title: 'Notes',
    description: 'Your own words, printed after the summary. An empty line starts a new paragraph.',
  }),
  paper: parameter(z.enum(['a4', 'letter']).optional(), {
    title: 'Paper',
    description: 'The size of the pages. Unset, it is A4.',
    options: { a4: 'A4', letter: 'Letter' },
  }),
  omit: parameter(z.array(z.string()).optional(), {
    title: 'Left out',
    description: 'Sections to leave out, such as method,graph.',
  }),
});

export type ReportState = z.infer<typeof reportOptions>;

export function emptyReportState(): ReportState {
  return {};
}
