import type { Command } from 'commander';
import { InputError } from '@/lib/core/errors';
import { addSharedFlags, list, number } from './flags';

/** The engine loads only once a command needs it. */
const training = () => import('./training-actions');
const saved = () => import('./model-actions');

const CUT_OFFS = [
  ['--threshold <probability>', 'label a row positive from this probability on'],
  ['--recall <share>', 'the cut-off that finds this share of the positive rows'],
  ['--precision <share>', 'the cut-off that is right for this share of the rows it flags'],
  ['--miss-cost <cost>', 'the cut-off that costs least, if missing a positive row costs this (default: 1)'],
  ['--false-alarm-cost <cost>', '... and flagging another row costs this (default: 1)'],
];

function addCutOffFlags(command: Command): Command {
  command.optionsGroup('Which rows get the positive class:');
  for (const [flag, description] of CUT_OFFS) command.option(flag, description, number);
  return command.optionsGroup('Options:');
}

function addTrainingFlags(command: Command): Command {
  return addCutOffFlags(addSharedFlags(command))
    .option('--algorithm <id>', 'the algorithm to use, or blend (default: the best in a benchmark)')
    .option('--algorithms <a,b>', 'limit that benchmark', list)
    .option('--tune', 'choose settings by a grid search')
    .option('--time-limit <seconds>', 'how long one algorithm may take (default: 600)', number);
}

/** A saved model has settled these, so taking one in silence would mislead. */
function refuseTrainingFlags(command: Command): void {
  const allowed = ['--model', '--threads', ...CUT_OFFS.map(([flag]) => flag.split(' ')[0])];
  const given = command.options.find(
    (option) =>
      command.getOptionValueSource(option.attributeName()) === 'cli' && !allowed.includes(option.long ?? ''),
  );
  if (given)
    throw new InputError(
      'invalid-options',
      `${given.long} is for training, and cannot be used with --model. Give it to "train".`,
    );
}

export function addModelCommands(program: Command): void {
  addTrainingFlags(
    program.command('train').description('save the model that "predict" would use').argument('<file>'),
  )
    .requiredOption('--out <model>', 'the file to save it in')
    .option('--json', "print the model's summary as JSON")
    .action(async (file, flags) => (await training()).train(file, flags));

  const predict = program
    .command('predict')
    .description('print new rows as CSV with their predicted class, by a saved model or one trained now')
    .usage('[options] <training-file> <new-rows>\n   or: whichfit predict --model <model> <new-rows>')
    .argument('<files...>');
  addTrainingFlags(predict)
    .option('--model <model>', 'a file saved by "train" or downloaded from the app')
    .action(async (files: string[], flags) => {
      if (files.length !== (flags.model ? 1 : 2))
        predict.error('error: give a training file and the new rows, or --model and the new rows alone');
      if (!flags.model) return (await training()).trainAndPredict(files[0], files[1], flags);
      refuseTrainingFlags(predict);
      return (await saved()).predict(files[0], flags);
    });

  addSharedFlags(
    program
      .command('script')
      .description('write a Python script, and the cleaned table that it reads')
      .argument('<file>'),
  )
    .requiredOption('--out <folder>', 'where to write them')
    .option('--algorithm <id>', 'the algorithm to use (default: the best in a benchmark that has a script)')
    .option('--tune', 'choose settings by a grid search')
    .option('--new-rows <file>', 'also clean these rows, for the script to predict')
    .action(async (file, flags) => (await import('./script-action')).script(file, flags));

  addCutOffFlags(
    program
      .command('evaluate')
      .description("score labelled rows beside a saved model's promise")
      .argument('<rows>'),
  )
    .requiredOption('--model <model>', 'a file saved by "train" or downloaded from the app')
    .option('--json', 'print the scores as JSON')
    .action(async (file, flags) => (await saved()).evaluate(file, flags));
}
