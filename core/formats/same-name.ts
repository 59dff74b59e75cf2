/** Whether names that differ only in case, width or a final full stop are one class, are several, or may be either. */
export type SpellingVerdict = 'same' | 'distinct' | 'unclear';

const ANSWER_WORD = /^(yes|no|ok|true|none|high|low|good|bad|ja|nein|oui|non|si|sí)$/;
const GENOTYPE = /^(?:(\p{L})\1)+$/u;
/** A word in capitals that is shorter than this may be an acronym: the human gene EGFR is not the mouse's Egfr. */
const LONGER_THAN_ACRONYMS = 5;

function plain(name: string): string {
  if (/^[ -~]*[^.\x80-\uffff]$/.test(name)) return name;
  return name.normalize('NFKC').replace(/(?<=\p{L}{2})\.$/u, '');
}

/** Equal for the spellings that may be of one name. */
export function spellingKey(name: string): string {
  return plain(name).toLowerCase();
}

/** @param names spellings with one key */
export function compareSpellings(names: readonly string[]): SpellingVerdict {
  const words = names.map((name): string[] => plain(name).match(/[\p{L}\p{N}]+/gu) ?? []);
  const verdicts = words[0].map((_, at) => compareWords([...new Set(words.map((own) => own[at] ?? ''))]));
  return (['distinct', 'unclear'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'same';
}

function compareWords(forms: readonly string[]): SpellingVerdict {
  const lower = forms[0].toLowerCase();
  if (forms.length === 1 || ANSWER_WORD.test(lower)) return 'same';
  if (lower.length < 3 || GENOTYPE.test(lower)) return 'distinct';
  const isPronounced = /^\p{L}+$/u.test(lower) && /[aeiouy]|[^a-z]/.test(lower);
  const isUsual = (form: string): boolean =>
    form.slice(1) === lower.slice(1) || (form === form.toUpperCase() && form.length >= LONGER_THAN_ACRONYMS);
  return isPronounced && forms.every(isUsual) ? 'same' : 'unclear';
}
