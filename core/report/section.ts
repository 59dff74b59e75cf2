import type { Block, Chapter, Figure, Optional } from './blocks';
import type { Material, Topic } from './material';

export interface Writing {
  readonly blocks: readonly Optional<Block>[];
  /** Some of its figures are approximations. */
  readonly estimated?: boolean;
  /** A figure that says enough to stand on page one. The first on offer is taken. */
  readonly illustration?: Optional<Figure>;
  /** A long list, printed after all sections. */
  readonly appendix?: Optional<Chapter>;
}

export interface Section {
  readonly id: string;
  readonly title: string;
  /** For the analyst who chooses sections. */
  readonly description: string;
  /** What the project lacks for this section, as a sentence; nothing if it can be written. */
  lacks?(topic: Topic): Optional<string>;
  /** Whether the inputs of its results have changed since they were computed. */
  isStale?(topic: Topic): boolean;
  write(material: Material): Writing | Promise<Writing>;
}

export function defineSection(section: Section): Section {
  return section;
}
