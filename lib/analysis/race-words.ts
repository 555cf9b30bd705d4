// What a race found, in sentences, alike on pages and in the terminal.
import { formatCount } from '@/lib/core/wording';
import { scoreText } from '@/lib/evaluation/score-text';
import { meritOf, SCORE_OF, type Metric } from '@/lib/evaluation/types';
import type { DoneResult, SampleReason } from './report';

const REASONS: Record<SampleReason, string> = {
  behind: 'not on course to lead',
  'too-large': 'the most that it can afford',
  failed: 'the most that it finished',
  stopped: 'when the run was stopped',
};

/** To follow a name: "stopped at 15,000 of 950,000 rows, not on course to lead". */
export function sampleText({ trainingRows, of, reason }: NonNullable<DoneResult['sample']>): string {
  const rows = `${formatCount(trainingRows)} of ${formatCount(of)} rows`;
  if (!reason) return `trained on ${rows}`;
  return `${reason === 'behind' ? 'stopped at' : 'trained on'} ${rows}, ${REASONS[reason]}`;
}

/** From the last step of a result's curve. A gain counts where it is more than the score's own margin of error. */
export function moreRowsText(name: string, result: DoneResult, metric: Metric): string | null {
  const [before, after] = result.learningCurve?.slice(-2) ?? [];
  const interval = result.intervals[SCORE_OF[metric]];
  if (!after || !interval) return null;
  const helps = meritOf(metric, after.score - before.score) > (interval[1] - interval[0]) / 2;
  const [from, to] = [before, after].map(
    ({ score, trainingRows }) => `${scoreText(metric, score)} with ${formatCount(trainingRows)}`,
  );
  const advice = helps ? 'More rows would probably help' : 'More rows of the same kind would add little';
  return `${advice}: ${name} went from ${from} rows to ${to}.`;
}
