import type * as z from 'zod';
import { asFlag } from '../formats/report';
import type { ParameterText } from '../parameters';
import type { Entry } from './blocks';
import { inTable, listOf } from './wording';

const MOST_LISTED = 200;

function textOf(field: z.ZodType): Partial<ParameterText> {
  return field.meta() ?? {};
}

export function optionTitle(field: z.ZodType, value: unknown): string {
  return textOf(field).options?.[String(value)] ?? String(value);
}

function isUnset(value: unknown): boolean {
  return value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
}

/** Each setting that has a value, under the title that its schema gives it. With `unset`, the automatic ones too. */
export function settingEntries(schema: z.ZodObject, values: object, { unset = false } = {}): Entry[] {
  return Object.entries<z.ZodType>(schema.shape).flatMap(([key, field]): Entry[] => {
    const { title, placeholder } = textOf(field);
    const value = (values as Record<string, unknown>)[key];
    if (!title) return [];
    if (isUnset(value)) return unset && placeholder ? [[title, placeholder]] : [];
    if (Array.isArray(value)) return [[title, listOf(value.map(String), MOST_LISTED)]];
    if (typeof value === 'object') return [[title, JSON.stringify(value)]];
    return [[title, typeof value === 'boolean' ? (value ? 'Yes' : 'No') : inTable(optionTitle(field, value))]];
  });
}

/** The flags for those settings that differ from their defaults. */
export function settingFlags(schema: z.ZodObject, values: object): string[] {
  return Object.entries<z.ZodType>(schema.shape).flatMap(([key, field]) => {
    const value = (values as Record<string, unknown>)[key];
    const standard = JSON.stringify(field.safeParse(undefined).data);
    return isUnset(value) || JSON.stringify(value) === standard ? [] : asFlag([key, value]);
  });
}
