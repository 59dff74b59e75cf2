/** Control characters, and the marks that reorder or break a line, with which a file could rewrite the terminal. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const UNSAFE_IN_LINES = new RegExp(`(?!\\n)${UNSAFE.source}`, 'gu');

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** The escapes are JSON's own, so JSON keeps its meaning. */
export function harmlessLine(text: string): string {
  return text.replace(UNSAFE, escapeCharacter);
}

export function harmlessLines(text: string): string {
  return text.replace(UNSAFE_IN_LINES, escapeCharacter);
}

const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}]/gu;
const MARKS = /\p{M}/gu;

/** How many columns of a terminal the text takes. */
export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text.replace(MARKS, '').replace(WIDE, '  ')].length;
}
