import * as z from 'zod';
import type { NumberRules } from './number-entry';

/** A parameter's type, range, default and text, as JSON Schema carries them. */
interface Property {
  type?: string;
  enum?: string[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  title?: string;
  description?: string;
  advanced?: boolean;
  placeholder?: string;
  options?: Record<string, string>;
}

/** A zod object, or the JSON Schema of one that came from the service. */
export type FormSchema = z.ZodObject | { properties?: Record<string, unknown> };

export type SchemaField = { key: string; label: string; help?: string; advanced: boolean; fallback: unknown } & (
  | { kind: 'number'; rules: NumberRules; placeholder?: string }
  | { kind: 'choice'; options: { value: string | undefined; label: string }[] }
  | { kind: 'check' }
  | { kind: 'text'; placeholder?: string }
);

/** The schema's titled parameters that a single control can edit. */
export function schemaFields(schema: FormSchema): SchemaField[] {
  const json = schema instanceof z.ZodObject ? z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) : schema;
  return Object.entries((json.properties ?? {}) as Record<string, Property>).flatMap(
    ([key, property]) => fieldOf(key, property) ?? [],
  );
}

function fieldOf(key: string, property: Property): SchemaField | undefined {
  const { type, title, description, advanced = false, placeholder } = property;
  if (!title) return undefined;
  const common = { key, label: title, help: description, advanced, fallback: property.default };
  const optional = property.default === undefined;
  if (property.enum) {
    const options = property.enum.map((value) => ({ value, label: property.options?.[value] ?? value }));
    const unset = optional ? [{ value: undefined, label: placeholder ?? 'automatic' }] : [];
    return { ...common, kind: 'choice', options: [...unset, ...options] };
  }
  if (type === 'number' || type === 'integer') {
    const { minimum: min, maximum: max, exclusiveMinimum: above, exclusiveMaximum: below } = property;
    const rules = { integer: type === 'integer', min, max, above, below, optional };
    return { ...common, kind: 'number', placeholder, rules };
  }
  if (type === 'boolean') return { ...common, kind: 'check' };
  return type === 'string' ? { ...common, kind: 'text', placeholder } : undefined;
}
