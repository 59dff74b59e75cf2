import { goals } from '../goals';
import { formatCount } from '../numbers';
import type { Monitor } from '../monitor';
import {
  heading,
  isEmpty,
  paragraph,
  present,
  type Block,
  type Chapter,
  type Figure,
  type ReportDocument,
} from './blocks';
import { isPursued, type Material, type Topic } from './material';
import { findSection } from './registry';
import { summary } from './summary/summary';
import { inSentence, nodes, quoted } from './wording';

/** Longer notes would crowd the map on page one, so they get a section of their own. */
const MOST_LINES_ON_PAGE_ONE = 4;
const CHARACTERS_IN_A_LINE = 95;
const UNNAMED_QUESTION = /^Question \d+$/;

export function defaultTitle({ document, question }: Topic): string {
  if (!isPursued(question))
    return document.arrivals.models.length > 0 ? 'What to expect of new arrivals' : document.name;
  if (!UNNAMED_QUESTION.test(question.name)) return question.name;
  const { goal, positiveClass } = question;
  const quantity = goals[goal].numeric && question.label.conclusions?.quantity;
  if (quantity) return `Estimates of ${inSentence(quantity)}`;
  return goals[goal].heading(positiveClass && quoted(positiveClass));
}

/** As the analyst gave them. Links that Sonde made are part of the method. */
function describeData({ document, graph, network }: Material): string {
  const name = inSentence(document.data.source?.graph.name ?? document.name);
  if (network.construction) return `${name}: a table of ${formatCount(graph.nodes, 'row')}`;
  return `${name}: a network of ${nodes(graph.nodes)} and ${formatCount(graph.edges, 'link')}`;
}

function saysSomething(block: Block): boolean {
  return block.kind !== 'paragraph' || !isEmpty(block.text);
}

export async function composeReport(material: Material, monitor: Monitor): Promise<ReportDocument> {
  const { document, provenance, sections } = material;
  const { title, author = '', notes = '', paper = 'a4' } = document.report;
  const opening = summary(material);
  const chapters: Chapter[] = [];
  const appendices: Chapter[] = [];
  let illustration: Figure | undefined;

  const remarks = notes.trim().replace(/\r\n?/g, '\n');
  const paragraphs = remarks.split(/\n\s*\n/).map((text) => paragraph(text));
  const lines = remarks.split('\n').length + remarks.length / CHARACTERS_IN_A_LINE;
  if (lines > MOST_LINES_ON_PAGE_ONE) chapters.push({ title: 'Notes', blocks: paragraphs });
  else if (remarks) opening.push(heading('Notes'), ...paragraphs);

  for (const [at, section] of sections.map(findSection).entries()) {
    monitor.progress('Writing the sections', at / sections.length);
    monitor.checkpoint();
    const writing = await section.write(material);
    const marks = present([section.isStale?.(material) && 'Stale', writing.estimated && 'Estimated']);
    illustration ??= writing.illustration || undefined;
    const blocks = present(writing.blocks).filter(saysSomething);
    // A section keeps its only picture.
    const isSpare = (block: Block): boolean =>
      block === illustration && blocks.some((other) => other.kind === 'figure' && other !== block);
    chapters.push({
      title: section.title,
      marks,
      blocks: blocks.map((block) => (isSpare(block) ? { ...illustration!, onPageOne: true } : block)),
    });
    if (writing.appendix) appendices.push({ ...writing.appendix, marks });
  }
  return {
    title: title || defaultTitle(material),
    subtitle: describeData(material),
    date: provenance.date,
    ...{ author, paper, opening, illustration, chapters, appendices },
  };
}
