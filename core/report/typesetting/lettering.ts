import { listSome } from '../../wording';
import type { Text } from '../blocks';
import { fontFamilies, type FontFamily } from './font-files';
import type { FontCatalogue } from './fonts';

/** Text as the template reads it. `null` is a place where a line may break. */
export type SetText = string | null | { maths: string } | { strong: SetText } | SetText[];

const [BASE_FAMILY] = fontFamilies;
const MISSING_GLYPH = '\uFFFD';
const NOT_PLAIN = /[^\x20-\x7E\n]/gu;
/** Overrides would turn the rest of a paragraph round, and XML has no place for the two noncharacters. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\u202A-\u202E\uFFFE\uFFFF]/u;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;
/** Typst breaks lines between words only. Arabic gets more room, since its letters join. */
const LONG_WORD = /([^\s\p{Script=Arabic}\p{Script=Han}\p{Script=Hangul}]{21,}|\S{41,})/u;
const PIECE = /(?:.\p{M}*){1,4}/gu;

/** Prepares one document's text, and keeps count of the fonts that it needs and the characters that none has. */
export class Lettering {
  readonly missing = new Set<string>();
  private readonly needed = new Set<FontFamily>();
  private readonly printable = new Map<string, string>();

  constructor(private readonly catalogue: FontCatalogue) {}

  get families(): FontFamily[] {
    return fontFamilies.filter((family) => family.always || this.needed.has(family));
  }

  /** Characters without a glyph become a mark that shows, where Typst would leave a gap without a word. */
  plain(text: string): string {
    return text.replace(NOT_PLAIN, (character) => {
      if (!this.printable.has(character)) this.printable.set(character, this.standIn(character));
      return this.printable.get(character)!;
    });
  }

  text(text: Text): SetText {
    if (typeof text === 'string') return breakable(this.plain(text));
    if ('maths' in text) return text;
    if ('strong' in text) return { strong: this.text(text.strong) };
    return text.map((part) => this.text(part));
  }

  /** Typst's own fallback fails on a line of SVG text that mixes scripts, so each run is told its font. */
  svg(svg: string): string {
    return svg.replace(/(?<=<text\b[^>]*>)[^<]+/g, (content) => {
      const runs: { family: FontFamily; text: string }[] = [];
      for (const character of this.plain(content)) {
        const last = runs.at(-1);
        const joins = last && (INVISIBLE.test(character) || character === ' ');
        const family = joins ? last.family : (this.familyOf(character) ?? BASE_FAMILY);
        if (last?.family === family) last.text += character;
        else runs.push({ family, text: character });
      }
      return runs.map(({ family, text }) => svgRun(family, text)).join('');
    });
  }

  private standIn(character: string): string {
    if (UNPRINTABLE.test(character)) return ' ';
    if (INVISIBLE.test(character)) return character;
    const family = this.familyOf(character);
    if (family) this.needed.add(family);
    else this.missing.add(character);
    return family ? character : MISSING_GLYPH;
  }

  private familyOf(character: string): FontFamily | undefined {
    return INVISIBLE.test(character) ? undefined : this.catalogue.familyOf(character.codePointAt(0)!);
  }
}

function svgRun(family: FontFamily, text: string): string {
  if (family === BASE_FAMILY) return text;
  // Where letters join, the halo of one would cut into the next.
  const look = family.cursive ? ' font-size="1.2em" stroke="none"' : '';
  return `<tspan font-family="${family.name}"${look}>${text}</tspan>`;
}

/** A zero-width space would do this too, but it would end up in the text that a search reads. */
function breakable(text: string): SetText {
  if (!LONG_WORD.test(text)) return text;
  return text.split(LONG_WORD).flatMap((part, at) =>
    at % 2 === 0
      ? part
      : part
          .match(PIECE)!
          .flatMap((piece) => [null, piece])
          .slice(1),
  );
}

/** One sentence on the characters that could not be printed. */
export function describeMissing(missing: ReadonlySet<string>): string {
  const codes = [...missing].map((character) => character.codePointAt(0)!).sort((a, b) => a - b);
  const listed = listSome(codes, 12, (code) => `U+${code.toString(16).toUpperCase().padStart(4, '0')}`);
  const subject = codes.length === 1 ? '1 character, which is' : `${codes.length} characters, which are`;
  return `The report's fonts have no glyph for ${subject} printed as ${MISSING_GLYPH}: ${listed}.`;
}
