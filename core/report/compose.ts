import { formatCount } from '../charts/numbers';
import type { Monitor } from '../monitor';
import { heading, paragraph, present, type Block, type Chapter, type ReportDocument } from './blocks';
import { isPursued, type Material, type Topic } from './material';
import { findSection } from './registry';
import { summary } from './summary/summary';
import { inSentence, nodes } from './wording';

/** Longer notes would push the contents off page one, so they get a section of their own. */
const LONGEST_NOTES_ON_PAGE_ONE = 450;
const UNNAMED_QUESTION = /^Question \d+$/;

export function defaultTitle({ document, question }: Topic): string {
  return isPursued(question) && !UNNAMED_QUESTION.test(question.name) ? question.name : document.name;
}

export async function composeReport(material: Material, monitor: Monitor): Promise<ReportDocument> {
  const { title, author = '', notes = '', paper = 'a4' } = material.document.report;
  const opening = summary(material);
  const chapters: Chapter[] = [];
  const appendices: Chapter[] = [];
  const lines = notes.trim().split(/\r\n?|\n/);
  if (notes.length + 80 * lines.length > LONGEST_NOTES_ON_PAGE_ONE)
    chapters.push({ title: 'Notes', blocks: paragraphsOf(lines) });
  else if (notes.trim()) opening.push(heading('Notes'), ...paragraphsOf(lines));

  for (const [at, id] of material.sections.entries()) {
    monitor.progress('Writing the sections', at / material.sections.length);
    monitor.checkpoint();
    const section = findSection(id);
    const { blocks, estimated, appendix } = await section.write(material);
    const marks = present([section.isStale?.(material) && 'Stale', estimated && 'Estimated']);
    chapters.push({ title: section.title, marks, blocks: present(blocks) });
    if (appendix) appendices.push({ ...appendix, marks });
  }
  const shownTitle = title || defaultTitle(material);
  const { date } = material.provenance;
  return {
    title: shownTitle,
    subtitle: subtitleOf(material, shownTitle),
    author,
    date,
    paper,
    opening,
    chapters,
    appendices,
  };
}

function paragraphsOf(lines: readonly string[]): Block[] {
  return lines
    .join('\n')
    .split(/\n\s*\n/)
    .map((text) => paragraph(text));
}

function subtitleOf({ document, question, graph }: Material, title: string): string {
  const purposes = {
    values: 'Where to measure, to estimate values across',
    classes: 'What to check, to tell the classes apart in',
    positives: 'Where to look for positives in',
  };
  const purpose = isPursued(question)
    ? purposes[question.goal]
    : document.arrivals.models.length > 0
      ? 'What to expect of new arrivals to'
      : 'A description of';
  const name = title === document.name ? '' : `${inSentence(document.name)}, `;
  return `${purpose} ${name}a network of ${nodes(graph.nodes)} and ${formatCount(graph.edges, 'link')}`;
}
