import { Option, type Command } from 'commander';
import * as z from 'zod';
import { flagName, SondeError, type ParameterText } from '../../../core/contract';
import { requirementOf } from '../../../core/parameter-issues';

/** A schema without its optional and default wrappers, and what those said. */
interface Parameter extends Partial<ParameterText> {
  core: z.ZodType;
  file?: boolean;
  defaultValue?: unknown;
}

function inspect(schema: z.ZodType): Parameter {
  const def = schema.def as { innerType?: z.ZodType; in?: z.ZodType; defaultValue?: unknown };
  const wrapped = def.innerType ?? def.in;
  const inner = wrapped ? inspect(wrapped) : { core: schema };
  return { ...inner, ...schema.meta(), ...('defaultValue' in def && { defaultValue: def.defaultValue }) };
}

/** Adds a flag for each field. A field that another group has added already shares that flag. */
export function addFlags(command: Command, schema: z.ZodObject, heading?: string): void {
  for (const [key, field] of Object.entries<z.ZodType>(schema.shape)) {
    const flag = flagName(key);
    if (command.options.some(({ long }) => long === flag)) continue;
    const parameter = inspect(field);
    const isSwitch = parameter.core instanceof z.ZodBoolean;
    const option = new Option(isSwitch ? flag : `${flag} <${valueName(parameter)}>`, helpText(field, parameter));
    if (parameter.core instanceof z.ZodArray)
      option.argParser((text, earlier?: string) => (earlier ? `${earlier},${text}` : text));
    if (heading) option.helpGroup(heading);
    command.addOption(option.hideHelp(isSwitch && parameter.defaultValue === true));
    if (!isSwitch) continue;
    const negation = new Option(
      `--no-${flag.slice(2)}`,
      `Turn off: ${parameter.description ?? parameter.title ?? key}`,
    );
    if (heading) negation.helpGroup(heading);
    command.addOption(negation.hideHelp(parameter.defaultValue !== true));
  }
}

/** The fields whose flags were typed, each checked by its schema. Defaults are left to the service. */
export function readFlags<Schema extends z.ZodObject>(command: Command, schema: Schema): z.input<Schema> {
  const values: Record<string, unknown> = {};
  for (const [key, field] of Object.entries<z.ZodType>(schema.shape)) {
    const typed: string | boolean | undefined = command.getOptionValue(key);
    const value = typeof typed === 'string' ? fromText(inspect(field).core, typed) : typed;
    const { error } = field.safeParse(value);
    if (error && typed === undefined) throw new SondeError('invalid-input', `${flagName(key)} is required.`);
    if (error) {
      const [issue] = error.issues;
      const subject = issue.path.length > 0 ? `Each item of ${flagName(key)}` : flagName(key);
      throw new SondeError('invalid-input', `${subject} ${requirementOf(issue)}, but is "${typed}".`);
    }
    if (value !== undefined) values[key] = value;
  }
  return values as z.input<Schema>;
}

/** Text that does not convert is passed on as it is, for the schema to refuse. */
function fromText(schema: z.ZodType, text: string): unknown {
  if (schema instanceof z.ZodNumber)
    return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : text;
  if (schema instanceof z.ZodArray) {
    const element = inspect(schema.element as z.ZodType).core;
    return text.split(/(?<!\\),/).map((item) => fromText(element, item.replaceAll('\\,', ',').trim()));
  }
  if (schema instanceof z.ZodUnion) {
    const readings = (schema.options as z.ZodType[]).map((option) => fromText(inspect(option).core, text));
    return readings.find((reading) => schema.safeParse(reading).success) ?? text;
  }
  if (schema instanceof z.ZodObject || schema instanceof z.ZodRecord) {
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  }
  return text;
}

function valueName({ core, file }: Parameter): string {
  if (file) return 'file';
  if (core instanceof z.ZodNumber) return 'number';
  if (core instanceof z.ZodArray) return 'list';
  if (core instanceof z.ZodEnum) return 'choice';
  return core instanceof z.ZodObject || core instanceof z.ZodRecord ? 'json' : 'text';
}

function helpText(field: z.ZodType, { core, title, description, defaultValue }: Parameter): string {
  const choices = core instanceof z.ZodArray ? inspect(core.element as z.ZodType).core : core;
  const shownDefault =
    typeof defaultValue === 'object' && !Array.isArray(defaultValue)
      ? ''
      : String(defaultValue || (defaultValue === 0 ? 0 : ''));
  return [
    description ?? title,
    choices instanceof z.ZodEnum &&
      `One of: ${choices.options.map((option) => JSON.stringify(option).slice(1, -1)).join(', ')}.`,
    shownDefault && `Default: ${shownDefault}.`,
    !field.safeParse(undefined).success && 'Required.',
  ]
    .filter(Boolean)
    .join(' ');
}
