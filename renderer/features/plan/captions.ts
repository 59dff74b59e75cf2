import type * as z from 'zod';
import type { Plan } from '../../../core/contract/plan';

/** A parameter's title and description, as the props of a field. */
export function captionOf(schema: z.ZodType): { label: string; help?: string } {
  const { title = '', description } = schema.meta() ?? {};
  return { label: title, help: description };
}

export function planName({ name, editedFrom }: Plan): string {
  return name ?? editedFrom?.title ?? (editedFrom ? 'Edited plan' : 'Latest plan');
}
