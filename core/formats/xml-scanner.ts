import { range } from 'd3-array';
import type { Monitor } from '../monitor';
import { cleanText, lineAt, type InputFile } from './bytes';
import { limits } from './limits';
import { Refusal, tooLarge } from './problems';
import { quote } from './report';

/** The tag that has just been opened. It is reused for the next. */
export interface Tag {
  readonly line: number;
  /** By its name with or without the namespace prefix. The value is cleaned, like every text. */
  attribute(name: string): string | undefined;
}

/** Names come without their namespace prefix. */
export interface XmlHandler {
  /** The only element that the document may start with. */
  readonly root?: string;
  open(name: string, tag: Tag): void;
  /** `text` is the element's own text, if `wantsText` was set meanwhile. */
  close(name: string, text: string): void;
  wantsText: boolean;
}

const NEWLINE = 10;
const RETURN = 13;
const SPACE = 32;
const BANG = 33;
const DOUBLE_QUOTE = 34;
const AMPERSAND = 38;
const SINGLE_QUOTE = 39;
const SLASH = 47;
const LESS = 60;
const EQUALS = 61;
const GREATER = 62;
const QUESTION = 63;
const DELETE = 127;

const STRETCH = 1 << 16;
const MOST_ATTRIBUTES = 1000;
/** How many shapes are remembered for each first character of a name. */
const MOST_SHAPES = 8;

const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));

/**
 * Walks the elements of an XML text, whose lines end in \n. It makes a string only of what is asked for, which the
 * parsers on npm cannot. It knows the five standard entities and reads no DTD, so nothing expands or is fetched.
 */
export function scanXml({ name, bytes }: InputFile, text: string, handler: XmlHandler, monitor: Monitor): void {
  new Scanner(name, text, codesOf(text, bytes), handler).run(monitor);
}

/** A byte for each character, which is quicker to read than the string. A file of plain text has them already. */
function codesOf(text: string, bytes: Uint8Array): Uint8Array {
  if (bytes.length === text.length && bytes[text.indexOf('\n')] !== RETURN)
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const codes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) codes[at] = Math.min(255, text.charCodeAt(at));
  return codes;
}

interface Name {
  readonly full: string;
  readonly local: string;
}

/** Characters as words of four, to be compared a word at a time. */
interface Literal {
  readonly length: number;
  readonly words: Int32Array;
  /** The part of the last word that counts. */
  readonly mask: number;
}

/** An opening tag without its values. A large file has a few, over and over. */
interface Shape extends Name {
  readonly attributes: readonly Name[];
  readonly isEmpty: boolean;
  /** What comes before each value and after the last, and the line breaks in that. Only a remembered shape has them. */
  readonly pieces: readonly Literal[];
  readonly lines: number;
  readonly closing?: Literal;
}

/** As a key, a name that `recurs` becomes the same string as the handler's constants, and comparing them costs nothing. */
function nameOf(written: string, recurs: boolean): Name {
  const shared = (name: string): string => (recurs ? Object.keys({ [name]: true })[0] : name);
  return { full: shared(written), local: shared(written.slice(written.indexOf(':') + 1)) };
}

function literalOf(ascii: string): Literal {
  const words = new Int32Array(Math.ceil(ascii.length / 4));
  for (let at = 0; at < ascii.length; at++) words[at >> 2] |= ascii.charCodeAt(at) << (8 * (at & 3));
  return { length: ascii.length, words, mask: (-1 >>> (8 * (4 * words.length - ascii.length))) | 0 };
}

class Scanner implements Tag {
  line = 1;
  private depth = 0;
  /** Of the open elements, their tags and their texts so far. */
  private readonly names: Shape[] = [];
  private readonly texts: string[] = [];
  private readonly shapes = Array.from({ length: 256 }, (): Shape[] => []);
  private readonly view: DataView;
  /** For each attribute of the tag: where its value starts and ends, and 1 if that needs no cleaning. */
  private readonly spans = new Int32Array(3 * MOST_ATTRIBUTES);
  private attributes: readonly Name[] = [];

  constructor(
    private readonly file: string,
    private readonly text: string,
    private readonly codes: Uint8Array,
    private readonly handler: XmlHandler,
  ) {
    this.view = new DataView(codes.buffer, codes.byteOffset, codes.length);
  }

  run(monitor: Monitor): void {
    for (let at = 0; at < this.codes.length; at = this.scan(at, Math.min(at + STRETCH, this.codes.length))) {
      monitor.checkpoint();
      monitor.progress('Reading the file', (0.7 * at) / this.codes.length);
    }
    if (this.depth > 0 || this.names.length === 0) throw this.truncated();
  }

  attribute(name: string): string | undefined {
    const { spans, attributes } = this;
    for (let k = 0, at = 0; k < attributes.length; k++, at += 3) {
      if (attributes[k].local !== name && attributes[k].full !== name) continue;
      if (spans[at + 2]) return this.text.slice(spans[at], spans[at + 1]);
      return cleanText(this.decoded(spans[at], spans[at + 1]));
    }
  }

  /** Reads whole tags until it has passed `end`. @returns where it stopped */
  private scan(from: number, end: number): number {
    const { codes, handler } = this;
    let at = from;
    while (at < end) {
      const start = at;
      let lines = 0;
      let escaped = false;
      for (let code; at < codes.length && (code = codes[at]) !== LESS; at++) {
        if (code === NEWLINE) lines++;
        else if (code === AMPERSAND) escaped = true;
      }
      this.line += lines;
      if (at === codes.length) break;
      if (handler.wantsText && at > start)
        this.texts[this.depth] += escaped ? this.decoded(start, at) : this.text.slice(start, at);
      const kind = codes[at + 1];
      if (kind === SLASH) at = this.closingTag(at + 2);
      else at = kind === BANG || kind === QUESTION ? this.declaration(at) : this.openingTag(at + 1);
    }
    return at;
  }

  private openingTag(start: number): number {
    const known = this.shapes[this.codes[start] & 255];
    for (let k = 0; k < known.length; k++) {
      const end = this.pastShape(start, known[k]);
      if (end > 0) return this.open(known[k], end);
    }
    return this.newTag(start, known);
  }

  /** Where the tag ends if it has that shape, and otherwise 0. */
  private pastShape(start: number, { pieces, lines }: Shape): number {
    if (!this.holds(start, pieces[0])) return 0;
    const { line } = this;
    let at = start + pieces[0].length;
    for (let k = 1; k < pieces.length; k++) {
      at = this.endOfValue(at, k - 1);
      if (!this.holds(at, pieces[k])) return ((this.line = line), 0);
      at += pieces[k].length;
    }
    this.line += lines;
    return at;
  }

  /** Notes the span of a value, which ends at the mark before its start, a < or the end of the text. */
  private endOfValue(start: number, attribute: number): number {
    const { codes, spans } = this;
    const mark = codes[start - 1];
    let at = start;
    let plain = 1;
    for (let code; at < codes.length && (code = codes[at]) !== mark; at++) {
      if (code > AMPERSAND && code < DELETE && code !== LESS) continue;
      if (code === LESS) break;
      if (code === NEWLINE) this.line++;
      plain = 0;
    }
    spans[3 * attribute] = start;
    spans[3 * attribute + 1] = at;
    spans[3 * attribute + 2] = plain;
    return at;
  }

  private newTag(start: number, known: Shape[]): number {
    const { codes, text } = this;
    const isKept = known.length < MOST_SHAPES;
    let at = this.endOfName(start);
    const { full, local } = nameOf(text.slice(start, at), isKept);
    const attributes: Name[] = [];
    const cuts = [start];
    let code: number;
    while ((code = codes[(at = this.pastSpace(at))]) !== GREATER && code !== SLASH) {
      if (attributes.length === MOST_ATTRIBUTES)
        throw tooLarge(this.file, `A tag has more than ${MOST_ATTRIBUTES} attributes`, this.line);
      attributes.push(nameOf(text.slice(at, (at = this.endOfName(at))), isKept));
      if (codes[(at = this.pastSpace(at))] !== EQUALS) throw this.malformed(at, 'an attribute has no value');
      const mark = codes[(at = this.pastSpace(at + 1))];
      if (mark !== DOUBLE_QUOTE && mark !== SINGLE_QUOTE) throw this.malformed(at, 'a value is not in quotes');
      cuts.push(++at, (at = this.endOfValue(at, attributes.length - 1)));
      if (codes[at] !== mark) throw this.malformed(at, 'a value holds a <, or is not closed');
      at++;
    }
    if (code === SLASH && codes[++at] !== GREATER) throw this.malformed(at, 'a tag holds a stray /');
    cuts.push(++at);

    const texts = isKept ? range(0, cuts.length, 2).map((k) => text.slice(cuts[k], cuts[k + 1])) : [];
    const fixed = texts.join('');
    // The codes do not tell other characters apart.
    const pieces = /^[\t\n -~]*$/.test(fixed) ? texts.map(literalOf) : [];
    const closing = pieces.length > 0 ? literalOf(`${full}>`) : undefined;
    const shape = {
      full,
      local,
      attributes,
      isEmpty: code === SLASH,
      pieces,
      lines: lineAt(fixed, Infinity) - 1,
      closing,
    };
    if (closing) known.push(shape);
    return this.open(shape, at);
  }

  private open(shape: Shape, end: number): number {
    this.attributes = shape.attributes;
    if (this.depth === 0) this.checkRoot(shape, end - 1);
    this.names[this.depth++] = shape;
    this.texts[this.depth] = '';
    if (this.depth > limits.nesting)
      throw tooLarge(this.file, `Elements are nested more than ${limits.nesting} deep`, this.line);
    this.handler.open(shape.local, this);
    if (shape.isEmpty) this.close();
    return end;
  }

  private checkRoot(name: Name, at: number): void {
    if (this.names.length > 0) throw this.malformed(at, 'a second document follows the first');
    if (name.local === (this.handler.root ?? name.local)) return;
    const reason = `This XML starts with ${quote(`<${name.full}>`)}. Sonde reads GraphML and GEXF.`;
    throw new Refusal(this.file, reason, { line: this.line });
  }

  private holds(start: number, { length, words, mask }: Literal): boolean {
    const { view } = this;
    if (start + length + 4 > this.codes.length) return false;
    const last = words.length - 1;
    for (let k = 0; k < last; k++) if (view.getInt32(start + 4 * k, true) !== words[k]) return false;
    return (view.getInt32(start + 4 * last, true) & mask) === words[last];
  }

  private closingTag(start: number): number {
    const name = this.depth > 0 ? this.names[this.depth - 1] : undefined;
    if (name?.closing && this.holds(start, name.closing)) return (this.close(), start + name.closing.length);
    if (name && this.text.startsWith(name.full, start)) {
      const end = this.pastSpace(start + name.full.length);
      if (this.codes[end] === GREATER) return (this.close(), end + 1);
    }
    const end = this.endOfName(start);
    const found = quote(`</${this.text.slice(start, end)}>`);
    throw this.malformed(
      end,
      name ? `${found} stands where ${quote(`</${name.full}>`)} is due` : `${found} closes nothing`,
    );
  }

  private close(): void {
    const text = this.texts[this.depth--];
    this.handler.close(this.names[this.depth].local, text);
  }

  /** A comment, CDATA, an instruction, or one part of a DTD. */
  private declaration(start: number): number {
    const { text, texts } = this;
    const isData = this.spells(start, '<![CDATA[');
    const ending = isData ? /\]\]>/g : this.spells(start, '<!--') ? /-->/g : text[start + 1] === '?' ? /\?>/g : /[>[]/g;
    ending.lastIndex = start;
    if (!ending.test(text)) throw this.truncated();
    const end = ending.lastIndex;
    if (isData && this.handler.wantsText)
      texts[this.depth] += text.slice(start + '<![CDATA['.length, end - ']]>'.length);
    for (let at = start; at < end; at++) if (text.charCodeAt(at) === NEWLINE) this.line++;
    return end;
  }

  private endOfName(start: number): number {
    const { codes } = this;
    let at = start;
    for (let code; (code = codes[at]) > SPACE; at++)
      if (code <= GREATER && (code >= LESS || code === SLASH || code === DOUBLE_QUOTE)) break;
    if (at === start) throw this.malformed(at, 'a name is missing. Write < as &lt;');
    return at;
  }

  private pastSpace(start: number): number {
    for (let at = start; ; at++) {
      const code = this.codes[at];
      if (code === NEWLINE) this.line++;
      else if (!(code <= SPACE)) return at;
    }
  }

  private spells(start: number, word: string): boolean {
    for (let at = 0; at < word.length; at++) if (this.codes[start + at] !== word.charCodeAt(at)) return false;
    return true;
  }

  private decoded(start: number, end: number): string {
    const raw = this.text.slice(start, end);
    if (!raw.includes('&')) return raw;
    return raw.replace(/&(?:(\w{2,4});|#(x[\da-fA-F]{1,8}|\d{1,10});)?/g, (_, name, number, offset) => {
      const code = Number(`0${number}`);
      const character = code <= 0x10ffff ? String.fromCodePoint(code) : ENTITIES.get(name);
      if (character !== undefined) return character;
      const reason = 'This line has an & that starts no standard entity. Write & as &amp;.';
      throw new Refusal(this.file, `${reason} Sonde does not expand custom entities.`, {
        line: lineAt(this.text, start + offset),
      });
    });
  }

  private malformed(at: number, fault: string): Refusal {
    if (at >= this.text.trimEnd().length) return this.truncated();
    const reason = `The XML is not well formed: ${fault}. Correct the line, or export the file again.`;
    return new Refusal(this.file, reason, { line: this.line });
  }

  private truncated(): Refusal {
    const fault = this.depth > 0 ? `truncated: it ends before </${this.names[0].local}>` : 'empty or truncated';
    return new Refusal(this.file, `The file is ${fault}. Export it again.`, { line: lineAt(this.text, Infinity) });
  }
}
