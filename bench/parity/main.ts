// Compares our numbers with the peers' recorded ones, on the same folds. See docs/performance.md.
import { Command } from 'commander';
import { Tinypool } from 'tinypool';
import { learnersOf } from '@/lib/analysis/candidates';
import { list, threadsOption } from '@/lib/cli/flags';
import { showProgress } from '@/lib/cli/progress';
import { hasReference } from '../support/peers';
import { readCorpus, type Entry } from '../support/reference';
import {
  checkAlgorithms,
  checkCounts,
  checkMeasures,
  checkStatlog,
  STATLOG,
  type Comparison,
} from './checks';

const QUICK = { every: 4, mostWork: 500_000 };

const flags = new Command('npm run parity --')
  .option('--algorithms <a,b>', 'which algorithms to compare (default: all)', list)
  .option('--quick', 'a fixed quarter of the corpus, without its largest tables')
  .addOption(threadsOption())
  .parse()
  .opts<{ algorithms?: string[]; quick?: boolean; threads: number }>();

const workOf = ({ rows, columns, classes }: Entry) => rows * columns * classes;
const isQuick = (entry: Entry, index: number) =>
  entry.id in STATLOG || (index % QUICK.every === 0 && workOf(entry) <= QUICK.mostWork);

const algorithms = learnersOf({ algorithms: flags.algorithms })
  .map(({ id }) => id)
  .filter(hasReference);
const corpus = readCorpus();
const entries = corpus.entries.filter((entry, index) => !flags.quick || isQuick(entry, index));
const hasStatlog = entries.some(({ id }) => id in STATLOG);
console.log(`${corpus.extent}\n`);
if (!hasStatlog)
  console.log(`Statlog’s values are not checked: that needs one of ${Object.keys(STATLOG).join(', ')}.\n`);
const pool = new Tinypool({
  filename: new URL('thread.js', import.meta.url).href,
  minThreads: 1,
  maxThreads: flags.threads,
});
let finished = 0;
const comparisons = await Promise.all(
  entries
    .toSorted((a, b) => workOf(b) - workOf(a))
    .map(async (entry) => {
      const comparison: Comparison = await pool.run({ entry, algorithms });
      showProgress(`${++finished}/${entries.length} ${entry.id}`);
      return comparison;
    }),
);
await pool.destroy();
showProgress('');

const checks = {
  Reading: checkCounts(comparisons),
  'Accuracy, in points, ours less the peer’s': checkAlgorithms(
    comparisons,
    algorithms,
    corpus.whole && !flags.quick,
  ),
  'Meta-features against numpy': checkMeasures(comparisons),
  ...(hasStatlog && { 'Statlog’s published values': checkStatlog(comparisons) }),
};
for (const [title, { text }] of Object.entries(checks)) console.log(`## ${title}\n\n${text}`);
const failed = Object.entries(checks).filter(([, { passed }]) => !passed);
console.log(failed.length ? `Failed: ${failed.map(([title]) => title).join('; ')}.` : 'Every limit holds.');
if (failed.length && !corpus.whole)
  console.log('The limits are on means over the corpus. Over a few small tables, one row can exceed them.');
process.exitCode = failed.length ? 1 : 0;
