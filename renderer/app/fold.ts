/** Letters that Unicode does not split into a plain letter and a mark, as they are typed on a keyboard without them. */
const PLAIN: Record<string, string> = {
  ...{ ł: 'l', ø: 'o', đ: 'd', ð: 'd', ħ: 'h', ı: 'i', ŧ: 't', ς: 'σ' },
  ...{ ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th', '’': "'" },
};
const UNSPLIT = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

/** Text as a search compares it: without case, accents or ligatures. */
export function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{Diacritic}/gu, '')
    .replace(UNSPLIT, (letter) => PLAIN[letter]);
}
