/** Messages name the flag for a way out in brackets, as in "read it as 1.5 (--decimal comma)". The window has none. */
export function withoutFlags(text: string): string {
  return text.replace(/ \(--[a-z](?:'[^']*'|[^')])*\)/g, '');
}
