import * as z from 'zod';

// Compiling parsers slows start-up, and needs `eval`, which the window's content policy forbids.
z.config({ jitless: true });

/** What a form, a flag and a report say about a parameter. Its type, range and default are in the schema itself. */
export interface ParameterText {
  /** Plain words, with the paper's symbol in brackets: "Measurement noise (σ)". */
  title: string;
  description: string;
  /** Folded away until the analyst asks for it. */
  advanced?: boolean;
  /** What an optional parameter means while it is unset: "fitted". */
  placeholder?: string;
  /** Titles for the values of an enumeration. */
  options?: Record<string, string>;
}

/** Attaches the text to a schema, where `schema.meta()` and `z.toJSONSchema` find it. */
export function parameter<Schema extends z.ZodType>(schema: Schema, text: ParameterText): Schema {
  return schema.meta({ ...text });
}
