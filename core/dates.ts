export const DAY = 86_400_000;

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = String.raw`(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`;
const DAY_OF_MONTH = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|\.)?`;
const CLOCK = String.raw`(?:[T ,]+(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))? ?(?<half>[ap]m)? ?(?:Z|UTC|GMT|(?<zone>[+-]\d\d):?(?<zoneMinutes>\d\d)?)?)?`;
const form = (date: string): RegExp =>
  new RegExp(`^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?${date}${CLOCK}$`, 'i');

/** Its day and month may stand in either order. */
const YEAR_LAST = form(String.raw`(?<day>\d\d?)(?<mark>[-/.])(?<month>\d\d?)\k<mark>(?<year>\d{4}|(?<=/)\d\d)`);
const FORMS = [
  form(String.raw`(?<year>\d{4})(?<mark>[-/.])(?<month>\d\d?)(?:\k<mark>(?<day>\d\d?))?`),
  form(String.raw`(?:${DAY_OF_MONTH}[- /]?)?${MONTH}[-, /]{0,2}(?<year>\d{4})`),
  form(String.raw`${DAY_OF_MONTH}[- ]${MONTH}[- ](?<year>\d\d)`),
  form(String.raw`${MONTH} ${DAY_OF_MONTH},? (?<year>\d{4})`),
  YEAR_LAST,
];

/** Whether the text is a date, if only with its day and month in an unknown order. */
export function looksDated(text: string): boolean {
  return !Number.isNaN(parseDate(text, false)) || !Number.isNaN(parseDate(text, true));
}

/**
 * A column of dates as milliseconds since 1970, with NaN where there is none. Dates in digits with the year last are
 * read only if some day past the 12th shows their order.
 */
export function timesOf(texts: readonly string[]): Float64Array {
  const distinct = [...new Set(texts)];
  const yearLast = distinct.map((text) => YEAR_LAST.exec(text.trim())?.groups);
  const [dayFirst, monthFirst] = ['day', 'month'].map((part) => yearLast.some((date) => Number(date?.[part]) > 12));
  const timeAt = (at: number): number =>
    yearLast[at] && dayFirst === monthFirst ? NaN : parseDate(distinct[at].trim(), monthFirst && !!yearLast[at]);
  const times = new Map(distinct.map((text, at) => [text, timeAt(at)]));
  return new Float64Array(texts.length).map((_, row) => times.get(texts[row])!);
}

function parseDate(text: string, swapped: boolean): number {
  let parts: Record<string, string | undefined> | undefined;
  for (let at = 0; !parts && at < FORMS.length; at++) parts = FORMS[at].exec(text)?.groups;
  if (!parts) return NaN;
  const { hour = 0, minute = 0, second = 0, half, zone = '+0', zoneMinutes = 0 } = parts;
  const [day = 1, monthText = ''] = swapped ? [parts.month, parts.day] : [parts.day, parts.month];
  const month = Number(monthText) || MONTHS.indexOf(monthText.slice(0, 3).toLowerCase()) + 1;
  // Two digits stand for 1969 to 2068, as in POSIX.
  const year = Number(parts.year) + (parts.year!.length > 2 ? 0 : Number(parts.year) < 69 ? 2000 : 1900);
  const midnight = Date.UTC(year, month - 1, Number(day));
  if (new Date(midnight).getUTCMonth() !== month - 1) return NaN;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const offset = 60 * Number(zone) + Number(zone[0] + zoneMinutes);
  return midnight + 60_000 * (60 * hours + Number(minute) - offset) + 1000 * Number(second);
}

/** The time that a number stands for: a year, a date such as 20240331, or seconds or milliseconds since 1970. Else NaN. */
export function timeOfNumber(value: number): number {
  if (Number.isInteger(value) && value >= 1500 && value <= 2200) return Date.UTC(value, 0);
  if (value > 15e6 && value < 22e6) return parseDate(String(value).replace(/^(\d{4})(\d\d)/, '$1-$2-'), false);
  if (value >= 3e8 && value < 4e9) return 1000 * value;
  return value >= 3e11 && value < 4e12 ? value : NaN;
}
