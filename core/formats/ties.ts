import { DAY, timeOfNumber, timesOf } from '../dates';
import type { Attribute, Ties } from '../graph/network';
import { formatCount } from '../numbers';
import type { Draft } from './draft';
import { Lines } from './problems';
import { quote } from './report';

/** The edges that are no loops, with their signs and times, if they have either. Node k of the draft becomes `position[k]`. */
export function tiesOf(draft: Draft, position: Int32Array, signs?: Float64Array): Ties | undefined {
  const times = edgeTimes(draft);
  if (!signs && !times) return undefined;
  const isKept = (_: number, edge: number): boolean =>
    edge < draft.edgeCount && draft.sources[edge] !== draft.targets[edge];
  const ends = (nodes: Int32Array): Int32Array => nodes.filter(isKept).map((node) => position[node]);
  return {
    sources: ends(draft.sources),
    targets: ends(draft.targets),
    ...(signs && { signs: signs.filter(isKept) }),
    ...(times && { times: times.filter(isKept) }),
  };
}

/** Numbers that are no dates are steps in time, and count as days. */
function edgeTimes({ edgeDates, edgeLines, notices }: Draft): Float64Array | undefined {
  if (!edgeDates) return undefined;
  const numbers = new Float64Array(edgeDates.length).map((_, edge) => Number(edgeDates[edge] || NaN));
  const dates = numbers.some(Number.isFinite) ? numbers.map(timeOfNumber) : timesOf(edgeDates);
  const times = dates.some(Number.isFinite) ? dates : numbers.map((step) => step * DAY);
  const unread = [...edgeDates.keys()].filter((edge) => edgeDates[edge] !== '' && Number.isNaN(times[edge]));
  notices.warn(
    `Left ${formatCount(unread.length, 'edge')} undated: ${quote(edgeDates[unread[0]] ?? '')} cannot be placed in time for certain. Write dates as 2024-03-31.`,
    Lines.of(unread.map((edge) => edgeLines[edge])),
  );
  return times.some(Number.isFinite) ? times : undefined;
}

/** What each node gave and received, by sign, and how long before the latest tie it had its first and its last. */
export function tieAttributes({ sources, targets, signs, times }: Ties, size: number): Attribute[] {
  const column = (name: string, values: Float64Array): Attribute => ({ name, kind: 'number', values });
  const total = (name: string, ends: Int32Array, amount: (tie: number) => number): Attribute => {
    const values = new Float64Array(size);
    ends.forEach((node, tie) => (values[node] += Math.max(0, amount(tie) || 0)));
    return column(name, values);
  };
  const sums = Object.entries({ received: targets, given: sources }).flatMap(([way, ends]) =>
    signs
      ? [
          total(`positive sum ${way}`, ends, (tie) => signs[tie]),
          total(`negative sum ${way}`, ends, (tie) => -signs[tie]),
        ]
      : [total(`ties ${way}`, ends, () => 1)],
  );
  if (!times) return sums;
  const latest = times.reduce((most, time) => (time > most ? time : most), -Infinity);
  const [first, last] = [0, 1].map(() => new Float64Array(size).fill(NaN));
  for (const ends of [sources, targets]) {
    ends.forEach((node, tie) => {
      const days = Math.round((100 * (latest - times[tie])) / DAY) / 100;
      if (Number.isNaN(days)) return;
      if (!(first[node] > days)) first[node] = days;
      if (!(last[node] < days)) last[node] = days;
    });
  }
  return [...sums, column('days since first', first), column('days since last', last)];
}
