import { availableParallelism } from 'node:os';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { parseTypeOption, splitList } from '@/lib/analysis/option-text';
import { METRICS } from '@/lib/evaluation/types';

/** Comma-separated names. The flag may be repeated. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...splitList(text)];
}

export function number(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Give a number.');
  return Number(text);
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}

function types(text: string, earlier: object[] = []): object[] {
  const added = splitList(text).map((item) => {
    const parsed = parseTypeOption(item);
    if (parsed) return parsed;
    throw new InvalidArgumentError('Write name=type, such as zip=nominal or "size=ordinal:S<M<L".');
  });
  return [...earlier, ...added];
}

const delimiter = (text: string) => ({ tab: '\t', '\\t': '\t', space: ' ' })[text] ?? text;

export function threadsOption(): Option {
  return new Option('--threads <n>', 'how many cores to use')
    .argParser(count)
    .default(availableParallelism(), 'all');
}

/** The flags of every command that reads a table. Their names are those of the analysis options. */
export function addSharedFlags(command: Command): Command {
  return command
    .optionsGroup('What to predict:')
    .option('--target <name>', 'the class column; needed unless it is evident')
    .option('--target-bins <n>', 'cut a numeric target into n classes', number)
    .option(
      '--positive-class <label>',
      'the class that curves and thresholds are about (default: the rarest)',
    )
    .option('--ignore <a,b>', 'leave columns out', list)
    .option('--keep <a,b>', 'keep columns that would be left out', list)
    .option('--types <a=nominal,...>', 'numeric, nominal, date, text, or "size=ordinal:S<M<L"', types)
    .option(
      '--as-is',
      'every column is a numeric or nominal predictor; nothing is left out or grouped unasked',
    )
    .optionsGroup('How to score:')
    .addOption(new Option('--metric <name>', 'what is ranked, tuned and recommended for').choices(METRICS))
    .option('--fold-column <name>', 'rows with one value form one fold')
    .option('--group <name>', 'rows with one value stay in one fold')
    .option('--same-subjects', 'do not group the folds by a recognised subject column or by twins')
    .option('--time <name>', 'test rows only after earlier rows')
    .option('--shuffle', 'shuffle the rows even where later ones prove harder to predict')
    .option('--seed <n>', 'the random seed (default: 1)', number)
    .option('--all-rows', 'never sample, however large the table')
    .addOption(threadsOption())
    .optionsGroup('How to read the file (each is guessed unless given):')
    .option('--encoding <name>', 'such as utf-8 or windows-1252')
    .option('--delimiter <character>', 'one character, tab or space', delimiter)
    .option('--skip-rows <n>', 'lines above the header', number)
    .option('--header', 'the first row holds names')
    .option('--no-header', 'the first row holds data')
    .option('--sheet <name>', 'the sheet of a workbook')
    .option('--decimal <mark>', 'the decimal mark: . or ,')
    .option('--date-order <order>', 'dmy or mdy')
    .option('--missing <a,b>', 'more spellings of a missing cell', list)
    .option('--not-missing <a,b>', 'spellings that are values, such as NA or -999', list)
    .option('--skip-ragged', 'leave out rows with too many or too few cells')
    .optionsGroup('Options:');
}
