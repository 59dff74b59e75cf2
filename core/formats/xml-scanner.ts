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
const COLON = 58;
const LESS = 60;
const EQUALS = 61;
const GREATER = 62;
const QUESTION = 63;
const DELETE = 127;

const STRETCH = 1 << 16;
const MOST_ATTRIBUTES = 1000;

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
  readonly codes: Uint8Array;
}

class Scanner implements Tag {
  line = 1;
  private depth = 0;
  /** Of the open elements, their names and their texts so far. */
  private readonly names: Name[] = [];
  private readonly texts: string[] = [];
  /** The names met lately, by their first character and length. */
  private readonly knownNames = new Array<Name | undefined>(256).fill(undefined);
  /** For each attribute of the tag: where its name starts and ends, where its value does, and 1 if that needs no cleaning. */
  private readonly spans = new Int32Array(5 * MOST_ATTRIBUTES);
  private spanCount = 0;

  constructor(
    private readonly file: string,
    private readonly text: string,
    private readonly codes: Uint8Array,
    private readonly handler: XmlHandler,
  ) {}

  run(monitor: Monitor): void {
    for (let at = 0; at < this.codes.length; at = this.scan(at, Math.min(at + STRETCH, this.codes.length))) {
      monitor.checkpoint();
      monitor.progress('Reading the file', (0.7 * at) / this.codes.length);
    }
    if (this.depth > 0 || this.names.length === 0) throw this.truncated();
  }

  attribute(name: string): string | undefined {
    const { spans, codes } = this;
    for (let at = 0; at < this.spanCount; at += 5) {
      const start = spans[at + 1] - name.length;
      const fits = start === spans[at] || (start > spans[at] && codes[start - 1] === COLON);
      if (!fits || !this.spells(start, name)) continue;
      if (spans[at + 4]) return this.text.slice(spans[at + 2], spans[at + 3]);
      return cleanText(this.decoded(spans[at + 2], spans[at + 3]));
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
    const { codes, spans } = this;
    let at = this.endOfName(start);
    const name = this.nameAt(start, at);
    let count = 0;
    let code: number;
    while ((code = codes[(at = this.pastSpace(at))]) !== GREATER && code !== SLASH) {
      if (count === spans.length)
        throw tooLarge(this.file, `A tag has more than ${MOST_ATTRIBUTES} attributes`, this.line);
      spans[count++] = at;
      spans[count++] = at = this.endOfName(at);
      if (codes[(at = this.pastSpace(at))] !== EQUALS) throw this.malformed(at, 'an attribute has no value');
      const mark = codes[(at = this.pastSpace(at + 1))];
      if (mark !== DOUBLE_QUOTE && mark !== SINGLE_QUOTE) throw this.malformed(at, 'a value is not in quotes');
      spans[count++] = ++at;
      let plain = 1;
      for (; (code = codes[at]) !== mark; at++) {
        if (code > AMPERSAND && code < DELETE && code !== LESS) continue;
        if (code === LESS || at >= codes.length) throw this.malformed(at, 'a value holds a <, or is not closed');
        if (code === NEWLINE) this.line++;
        plain = 0;
      }
      spans[count++] = at++;
      spans[count++] = plain;
    }
    this.spanCount = count;
    if (code === SLASH && codes[++at] !== GREATER) throw this.malformed(at, 'a tag holds a stray /');
    if (this.depth === 0) this.checkRoot(name, at);
    this.names[this.depth++] = name;
    this.texts[this.depth] = '';
    if (this.depth > limits.nesting)
      throw tooLarge(this.file, `Elements are nested more than ${limits.nesting} deep`, this.line);
    this.handler.open(name.local, this);
    if (code === SLASH) this.close();
    return at + 1;
  }

  private checkRoot(name: Name, at: number): void {
    if (this.names.length > 0) throw this.malformed(at, 'a second document follows the first');
    if (name.local === (this.handler.root ?? name.local)) return;
    const reason = `This XML starts with ${quote(`<${name.full}>`)}. Sonde reads GraphML and GEXF.`;
    throw new Refusal(this.file, reason, { line: this.line });
  }

  private nameAt(start: number, end: number): Name {
    const slot = (this.codes[start] + 31 * (end - start)) & 255;
    const known = this.knownNames[slot];
    if (known?.codes.length === end - start && this.repeats(start, known)) return known;
    const full = this.text.slice(start, end);
    // As a key, the name becomes the same string as the handler's constants, and comparing them costs nothing.
    const [local] = Object.keys({ [full.slice(full.indexOf(':') + 1)]: true });
    return (this.knownNames[slot] = { full, local, codes: this.codes.slice(start, end) });
  }

  private repeats(start: number, { codes }: Name): boolean {
    for (let at = 0; at < codes.length; at++) if (this.codes[start + at] !== codes[at]) return false;
    return true;
  }

  private closingTag(start: number): number {
    const name = this.depth > 0 ? this.names[this.depth - 1] : undefined;
    if (name && this.repeats(start, name)) {
      const end = this.pastSpace(start + name.codes.length);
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
