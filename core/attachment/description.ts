import { formatNumber } from '../numbers';
import { listSome, quote } from '../wording';
import type { AttributeEncoder, Row } from './encoding';
import type { Extrapolate, Extrapolation } from './extrapolation';
import { NO_GAPS, type GapPattern, type GapPatterns } from './gaps';
import type { AttributeRanges } from './ranges';

/** An excess of fewer standard deviations is allowed for without a word. */
const WORTH_A_NOTE = 0.05;

/** How much is known about a newcomer. */
export interface Evidence {
  /** Absent when no attribute is known. */
  readonly attributes?: GapPattern;
  /** The number of its links or ratings. */
  readonly known: number;
}

export const ATTRIBUTES_ONLY: Evidence = { attributes: NO_GAPS, known: 0 };

export function keyOf({ attributes, known }: Evidence): string {
  return `${attributes?.leading} ${attributes?.share} ${known}`;
}

/** What training has learned of the attributes. */
export interface AttributeModel {
  readonly encoder: AttributeEncoder;
  readonly patterns: GapPatterns;
  readonly extrapolate: Extrapolate;
}

/** What a newcomer's attributes give to go on. Without any that the model can use, only `notes` is there. */
export interface Description {
  /** Where it is predicted: at the nearest values that known nodes have. */
  readonly point?: Float64Array;
  readonly pattern?: GapPattern;
  /** From that point to the newcomer's own, where they differ. */
  readonly extrapolation?: Extrapolation;
  readonly notes: readonly string[];
}

export function describe(model: AttributeModel, ranges: AttributeRanges, given: Row): Description {
  const { encoder } = model;
  const { row, excesses } = ranges.clamp(given);
  const { point, gaps } = encoder.encode(row);
  const unseen = encoder.unseenIn(row).map(quote);
  const notes = noted('Not used, being new or rare', unseen);
  if (gaps.length === row.length) return { notes };

  const nameOf = (attribute: number): string => encoder.attributes[attribute].name;
  const far = excesses
    .filter(({ deviations }) => deviations > WORTH_A_NOTE)
    .map(({ attribute, nearest }) => `${nameOf(attribute)} ${formatNumber(nearest)}`);
  notes.push(
    ...noted('The interval allows for not knowing', gaps.map(nameOf)),
    ...noted('Unlike any known node, so given a wider interval, and predicted at the nearest', far),
  );
  return { point, pattern: model.patterns.of(gaps), extrapolation: model.extrapolate(excesses), notes };
}

function noted(lead: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`${lead}: ${listSome(items, 4, String)}.`] : [];
}
