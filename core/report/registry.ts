import { SondeError } from '../errors';
import type { Topic } from './material';
import type { Section } from './section';
import { arrivals } from './sections/arrivals';
import { comparison } from './sections/comparison';
import { data } from './sections/data';
import { error } from './sections/error';
import { estimates } from './sections/estimates';
import { graph } from './sections/graph';
import { method } from './sections/method';
import { plan } from './sections/plan';
import { settings } from './sections/settings';
import { totals } from './sections/totals';

/** In the order in which they are printed, after page one. */
export const sections: readonly Section[] = [
  totals,
  data,
  plan,
  graph,
  error,
  estimates,
  comparison,
  arrivals,
  method,
  settings,
];

export function findSection(id: string): Section {
  const found = sections.find((section) => section.id === id);
  if (found) return found;
  const ids = sections.map((section) => section.id).join(', ');
  throw new SondeError('invalid-input', `A report has no section called "${id}". Choose among: ${ids}.`);
}

/** Those that the analyst has not left out, and that the project has something for. */
export function chosenSections(topic: Topic): Section[] {
  const { omit = [] } = topic.document.report;
  return sections.filter((section) => !omit.includes(section.id) && !section.lacks?.(topic));
}
