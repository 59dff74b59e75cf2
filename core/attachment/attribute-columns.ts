import { SondeError } from '../errors';
import { columnKind } from '../features/columns';
import type { Attribute } from '../graph/network';
import { describeSentinels, findSentinels } from '../sentinels';
import { listSome, quote } from '../wording';
import { concatenate } from './arrays';
import { LARGEST_NUMBER, type Admission, type Newcomer } from './data';

/** The column at those rows. A row of −1 is missing. */
export function pickAttribute({ name, kind, values }: Attribute, rows: Int32Array): Attribute {
  if (kind === 'number') return { name, kind, values: Float64Array.from(rows, (row) => values[row] ?? NaN) };
  return { name, kind, values: Array.from(rows, (row) => values[row] ?? '') };
}

/** Empty where it is not given. */
export function attributeOf({ attributes }: Newcomer, name: string): string {
  return attributes.find((own) => own.name === name)?.value.trim() ?? '';
}

/** The newcomers' attributes as columns of the same names and kinds as `like`. */
export function attributesOf(
  newcomers: readonly Newcomer[],
  like: readonly Pick<Attribute, 'name' | 'kind'>[],
): Attribute[] {
  return like.map(({ name, kind }) => {
    const texts = newcomers.map((newcomer) => attributeOf(newcomer, name));
    if (kind === 'text') return { name, kind, values: texts };
    const values = Float64Array.from(texts, (text, k) => {
      if (text === '' || Number.isFinite(Number(text))) return text === '' ? NaN : Number(text);
      const problem = `The ${name} of "${newcomers[k].id}" is "${text}", which is not a number`;
      throw new SondeError('invalid-input', `${problem}. Correct it, or leave it empty.`);
    });
    return { name, kind, values };
  });
}

/** The columns with a further row for each newcomer. */
export function withRows(attributes: readonly Attribute[], newcomers: readonly Newcomer[]): Attribute[] {
  return attributesOf(newcomers, attributes).map(({ name, kind, values }, k) =>
    kind === 'number'
      ? { name, kind, values: concatenate([attributes[k].values as Float64Array, values]) }
      : { name, kind, values: [...(attributes[k].values as readonly string[]), ...values] },
  );
}

/** Sentinels are gaps by now, unless the analyst kept them or an earlier release read them. */
export function refuseHuge(what: string, values: ArrayLike<number>, idOf: (at: number) => string): void {
  const huge: number[] = [];
  for (let at = 0; at < values.length; at++) if (Math.abs(values[at]) > LARGEST_NUMBER) huge.push(at);
  if (huge.length === 0) return;
  const which = listSome(huge, 3, (at) => `${values[at]} for ${quote(idOf(at))}`);
  const wayOut = 'Leave out what stands for "no reading", or give the numbers in a larger unit';
  throw new SondeError('invalid-input', `The ${what} is too large to compute with: ${which}. ${wayOut}.`);
}

/** For a newcomer that was typed in. `value` names the column of `known` that is predicted. */
export function refuseSentinels(newcomer: Admission, known: readonly Attribute[], value: string): void {
  for (const { name, kind, values } of known) {
    const given = name === value ? newcomer.value : Number(attributeOf(newcomer, name));
    if (kind === 'text' || given === undefined || findSentinels([given], values).size === 0) continue;
    throw new SondeError(
      'invalid-input',
      `As the ${name}, ${describeSentinels([given])}. Correct it, or leave it empty.`,
    );
  }
}

/** Whether a column can tell nodes apart without merely naming them. */
export function isInformative(attribute: Attribute): boolean {
  const kind = columnKind(attribute);
  return kind === 'number' || kind === 'category';
}
