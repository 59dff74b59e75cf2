import * as z from 'zod';
import { parameter } from '../../parameters';
import { rowRules, spellingRule, tableOptions, type TableOptions } from '../options';

/** The name under which each table option applies to a file of labels, apart from the graph's own file. */
export const labelFileKeys = {
  separator: 'labelsSeparator',
  encoding: 'labelsEncoding',
  headerRow: 'labelsHeaderRow',
  sheet: 'labelsSheet',
  decimal: 'labelsDecimal',
  corrections: 'labelsCorrections',
  skipBadRows: 'skipBadRows',
  belowLimit: 'belowLimit',
  keepSentinels: 'keepSentinels',
} as const satisfies Record<keyof TableOptions, string>;

function forLabels<Schema extends z.ZodType>(schema: Schema): Schema {
  const text = schema.meta()!;
  return schema.meta({ ...text, description: text.description!.replace('the table', 'the file of labels') });
}

function column(title: string, holds: string): z.ZodOptional<z.ZodString> {
  const description = `The column of the file of labels that holds ${holds}, by name or number.`;
  return parameter(z.string().min(1).optional(), { title, description, placeholder: 'detected' });
}

/** How to read a file of labels. Whatever is unset is worked out from the file. */
export const labelFileOptions = z.object({
  labelsColumn: column('Label column', 'them'),
  labelsIdColumn: column('Id column', 'the ids'),
  labelsSeparator: forLabels(tableOptions.shape.separator),
  labelsEncoding: forLabels(tableOptions.shape.encoding),
  labelsHeaderRow: forLabels(tableOptions.shape.headerRow),
  labelsSheet: forLabels(tableOptions.shape.sheet),
  labelsDecimal: forLabels(tableOptions.shape.decimal),
  labelsCorrections: forLabels(tableOptions.shape.corrections),
  ...rowRules.shape,
  labelsSpellings: spellingRule,
});
export type LabelFileOptions = z.infer<typeof labelFileOptions>;
