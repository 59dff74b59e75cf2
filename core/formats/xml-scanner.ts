import type { Monitor } from '../monitor';
import { lineAt } from './bytes';
import { limits } from './limits';
import { Refusal, tooLarge } from './problems';
import { quote } from './report';

/** The tag that has just been opened. It is reused for the next. */
export interface Tag {
  readonly line: number;
  /** By its name with or without the namespace prefix. */
  attribute(name: string): string | undefined;
}

/** Names come without their namespace prefix. */
export interface XmlHandler {
  open(name: string, tag: Tag): void;
  /** `text` is the element's own text, if `wantsText` was set meanwhile. */
  close(name: string, text: string): void;
  wantsText: boolean;
}

const TAB = 9;
const NEWLINE = 10;
const SPACE = 32;
const BANG = 33;
const DOUBLE_QUOTE = 34;
const SINGLE_QUOTE = 39;
const SLASH = 47;
const COLON = 58;
const LESS = 60;
const EQUALS = 61;
const GREATER = 62;
const QUESTION = 63;

const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));

/**
 * Walks the elements of an XML text, whose lines end in \n. It makes a string only of what is asked for, which the
 * parsers on npm cannot. It knows the five standard entities and reads no DTD, so nothing expands or is fetched.
 */
export function scanXml(file: string, text: string, handler: XmlHandler, monitor: Monitor): void {
  new Scanner(file, text, handler).run(monitor);
}

class Scanner implements Tag {
  line = 1;
  /** Of the open elements, their names in full and without the prefix, and their texts so far. */
  private readonly names: string[] = [];
  private readonly localNames: string[] = [];
  private readonly texts: string[] = [];
  /** For each attribute of the tag, where its name starts and ends, and where its value does. */
  private readonly spans: number[] = [];
  private spanCount = 0;
  private rooted = false;

  constructor(
    private readonly file: string,
    private readonly text: string,
    private readonly handler: XmlHandler,
  ) {}

  run(monitor: Monitor): void {
    const { text, handler, names, texts } = this;
    for (let at = 0, tags = 1; at < text.length; tags++) {
      if (tags % 65_536 === 0) {
        monitor.checkpoint();
        monitor.progress('Reading the file', (0.7 * at) / text.length);
      }
      const start = at;
      for (let code; at < text.length && (code = text.charCodeAt(at)) !== LESS; at++) if (code === NEWLINE) this.line++;
      if (at === text.length) break;
      if (handler.wantsText && at > start && names.length > 0) texts[texts.length - 1] += this.decoded(start, at);
      const kind = text.charCodeAt(at + 1);
      if (kind === SLASH) at = this.closingTag(at + 2);
      else at = kind === BANG || kind === QUESTION ? this.declaration(at) : this.openingTag(at + 1);
    }
    if (names.length > 0 || !this.rooted) throw this.truncated();
  }

  attribute(name: string): string | undefined {
    const { spans, text } = this;
    for (let at = 0; at < this.spanCount; at += 4) {
      const start = spans[at + 1] - name.length;
      const fits = start === spans[at] || (start > spans[at] && text.charCodeAt(start - 1) === COLON);
      if (fits && this.spells(start, name)) return this.decoded(spans[at + 2], spans[at + 3]);
    }
  }

  private openingTag(start: number): number {
    const { text, spans, names } = this;
    const firstLine = this.line;
    let at = this.endOfName(start);
    const name = text.slice(start, at);
    this.spanCount = 0;
    let code: number;
    while ((code = text.charCodeAt((at = this.pastSpace(at)))) !== GREATER && code !== SLASH) {
      spans[this.spanCount++] = at;
      spans[this.spanCount++] = at = this.endOfName(at);
      if (text.charCodeAt((at = this.pastSpace(at))) !== EQUALS) throw this.malformed(at, 'an attribute has no value');
      const mark = text.charCodeAt((at = this.pastSpace(at + 1)));
      if (mark !== DOUBLE_QUOTE && mark !== SINGLE_QUOTE) throw this.malformed(at, 'a value is not in quotes');
      spans[this.spanCount++] = ++at;
      for (; (code = text.charCodeAt(at)) !== mark; at++) {
        if (code === NEWLINE) this.line++;
        else if (code === LESS || at >= text.length) throw this.malformed(at, 'a value holds a <, or is not closed');
      }
      spans[this.spanCount++] = at++;
    }
    if (code === SLASH && text.charCodeAt(++at) !== GREATER) throw this.malformed(at, 'a tag holds a stray /');
    if (names.length === 0 && this.rooted) throw this.malformed(at, 'a second document follows the first');
    if (names.push(name) > limits.nesting)
      throw tooLarge(this.file, `Elements are nested more than ${limits.nesting} deep`, firstLine);
    const localName = name.includes(':') ? name.slice(name.indexOf(':') + 1) : name;
    this.localNames.push(localName);
    this.texts.push('');
    this.rooted = true;
    this.handler.open(localName, this);
    if (code === SLASH) this.close();
    return at + 1;
  }

  private closingTag(start: number): number {
    const name = this.names.at(-1);
    if (name !== undefined && this.spells(start, name)) {
      const end = this.pastSpace(start + name.length);
      if (this.text.charCodeAt(end) === GREATER) return (this.close(), end + 1);
    }
    const end = this.endOfName(start);
    const found = quote(`</${this.text.slice(start, end)}>`);
    throw this.malformed(end, name ? `${found} stands where ${quote(`</${name}>`)} is due` : `${found} closes nothing`);
  }

  private close(): void {
    this.names.pop();
    this.handler.close(this.localNames.pop()!, this.texts.pop()!);
  }

  /** A comment, CDATA, an instruction, or one part of a DTD. */
  private declaration(start: number): number {
    const { text, texts } = this;
    const isData = this.spells(start, '<![CDATA[');
    const ending = isData ? /\]\]>/g : this.spells(start, '<!--') ? /-->/g : text[start + 1] === '?' ? /\?>/g : /[>[]/g;
    ending.lastIndex = start;
    if (!ending.test(text)) throw this.truncated();
    const end = ending.lastIndex;
    if (isData && this.handler.wantsText && texts.length > 0)
      texts[texts.length - 1] += text.slice(start + '<![CDATA['.length, end - ']]>'.length);
    for (let at = start; at < end; at++) if (text.charCodeAt(at) === NEWLINE) this.line++;
    return end;
  }

  private endOfName(start: number): number {
    const { text } = this;
    let at = start;
    for (let code; (code = text.charCodeAt(at)) > SPACE; at++)
      if (code <= GREATER && (code >= LESS || code === SLASH || code === DOUBLE_QUOTE)) break;
    if (at === start) throw this.malformed(at, 'a name is missing. Write < as &lt;');
    return at;
  }

  private pastSpace(start: number): number {
    for (let at = start; ; at++) {
      const code = this.text.charCodeAt(at);
      if (code === NEWLINE) this.line++;
      else if (code !== SPACE && code !== TAB) return at;
    }
  }

  private spells(start: number, word: string): boolean {
    for (let at = 0; at < word.length; at++) if (this.text.charCodeAt(start + at) !== word.charCodeAt(at)) return false;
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
    const fault = this.names.length > 0 ? `truncated: it ends before </${this.localNames[0]}>` : 'empty or truncated';
    return new Refusal(this.file, `The file is ${fault}. Export it again.`, { line: lineAt(this.text, Infinity) });
  }
}
