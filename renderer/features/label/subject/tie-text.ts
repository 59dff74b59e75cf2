import { formatNumber } from '../../../ui';

/** A file's dates have no time zone, and are read as UTC. */
export const tieDates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

export function signedText(value: number): string {
  return `${value > 0 ? '+' : value < 0 ? '−' : ''}${formatNumber(Math.abs(value))}`;
}
