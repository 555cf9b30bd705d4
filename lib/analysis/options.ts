// Imported as a namespace, which lets the bundler drop zod's translations.
import * as z from 'zod';
import { InputError } from '@/lib/core/errors';
import { checked } from '@/lib/core/validation';
import { METRICS } from '@/lib/evaluation/types';
import { LIMITS } from '@/lib/read/limits';
import { RECOMMENDERS } from '@/lib/recommend/types';
import { COLUMN_TYPES } from '@/lib/table/types';

// Build every option of text from these, so that it is bounded. A survey's column may be named by a whole question.
const text = z.string().max(10_000);
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item).max(LIMITS.columns);
const names = listOf(text);

/** Everything that decides an analysis's numbers. Browser, API and command line all go through this schema. */
export const analysisOptionsSchema = z
  .strictObject({
    target: text.describe('The class column. May be omitted only where it is evident.'),
    targetBins: z.int().min(2).max(20).describe('Cut a numeric target into this many classes.'),
    positiveClass: text.describe('The class that curves and thresholds are about. Default: the rarest.'),
    ignore: names.describe('Columns to leave out.'),
    keep: names.describe('Columns to keep although they would be left out.'),
    types: listOf(
      z.strictObject({ name: text, type: z.enum(COLUMN_TYPES), levels: names.optional() }),
    ).describe('Column types. `levels` orders an ordinal column, lowest first.'),
    asIs: z
      .boolean()
      .describe('Every column is a numeric or nominal predictor; nothing is left out or grouped.'),
    foldColumn: text.describe('Rows with one value form one fold.'),
    group: text.describe('Rows with one value stay in one fold.'),
    sameSubjects: z.boolean().describe('Do not group the folds by a recognised subject column or by twins.'),
    time: text.describe('Rows are tested only after earlier rows.'),
    shuffle: z.boolean().describe('Shuffle the rows even where later ones prove harder to predict.'),
    missing: names.describe('More spellings of a missing cell.'),
    notMissing: names.describe('Spellings that are values and not missing, such as NA or -999.'),
    skipRagged: z.boolean().describe('Leave out the rows that have too many or too few cells.'),
    encoding: text.describe('The text encoding, such as utf-8 or windows-1252.'),
    delimiter: z.string().length(1).describe('The separator; a space stands for runs of spaces.'),
    skipRows: z.int().min(0).describe('Lines above the header.'),
    header: z.boolean().describe('Whether the first row holds names.'),
    sheet: text.describe('The sheet of a workbook.'),
    decimal: z.enum(['.', ',']).describe('The decimal mark.'),
    dateOrder: z.enum(['dmy', 'mdy']).describe('Whether the day or the month comes first.'),
    metric: z
      .enum(METRICS)
      .describe('Default: balanced accuracy when one class holds 75% of the rows, else accuracy.'),
    algorithms: names.min(1).describe('Algorithm ids. Default: all.'),
    tune: z.boolean().describe('Also run a nested grid search for the algorithms that have a grid.'),
    recommender: z.enum(RECOMMENDERS).describe('Default: trials.'),
    seed: z.int().min(0).describe('The random seed. Default: 1.'),
    allRows: z.boolean().describe('Never sample, however large the table.'),
    timeLimit: z.number().positive().max(86_400).describe('Seconds that one algorithm may take.'),
  })
  .partial();

export type AnalysisOptions = z.infer<typeof analysisOptionsSchema>;

/** Checks options that come from outside. */
export function parseOptions(value: unknown): AnalysisOptions {
  return checked(
    analysisOptionsSchema,
    value,
    'The options',
    ({ message, field }) => new InputError('invalid-options', message, field ? [field] : undefined),
  );
}
