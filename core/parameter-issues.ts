import * as z from 'zod';

/** The first thing wrong with a request, as a sentence that names the parameter by its title. */
export function describeIssue(schema: z.ZodType, error: z.ZodError): string {
  const [issue] = error.issues;
  const subject = titleAt(schema, issue.path) ?? (issue.path.join('.') || 'The request');
  return issue.code === 'custom' ? issue.message : `${subject} ${requirementOf(issue)}.`;
}

/** Completes "The budget …". */
export function requirementOf(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'too_small':
      if (issue.origin === 'string' || issue.origin === 'array') {
        return issue.minimum === 1 ? 'must not be empty' : `must have a length of at least ${issue.minimum}`;
      }
      return `must be ${issue.inclusive ? 'at least' : 'greater than'} ${issue.minimum}`;
    case 'too_big':
      if (issue.origin === 'string' || issue.origin === 'array')
        return `must have a length of at most ${issue.maximum}`;
      return `must be ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}`;
    case 'invalid_value':
      return `must be one of: ${issue.values.join(', ')}`;
    case 'invalid_type':
      return `must be ${typeNames[issue.expected] ?? `given as ${issue.expected}`}`;
    default:
      return `is not valid: ${issue.message.replace(/\.$/, '')}`;
  }
}

const typeNames: Record<string, string> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text',
  array: 'a list',
  record: 'a JSON object',
};

function titleAt(schema: z.ZodType | undefined, path: PropertyKey[]): string | undefined {
  if (!schema) return undefined;
  const inner = 'innerType' in schema.def ? (schema.def.innerType as z.ZodType) : undefined;
  if (path.length === 0) return schema.meta()?.title ?? titleAt(inner, path);
  return schema instanceof z.ZodObject ? titleAt(schema.shape[String(path[0])], path.slice(1)) : titleAt(inner, path);
}
