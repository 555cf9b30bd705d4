import { adjustPValues } from '@/lib/core/corrections';
import { formatCount } from '@/lib/core/wording';
import { intervalText, scoreText } from '@/lib/evaluation/score-text';
import { METRIC_NAMES, SCORE_OF } from '@/lib/evaluation/types';
import { pairedPValue } from '@/lib/evaluation/uncertainty';
import { learnerById } from '@/lib/learners/registry';
import type { Candidate, DoneResult, Overview, Result, Standing, Verdict } from './report';

const SIGNIFICANCE = 0.05;

export function candidateName({ algorithm, tuned }: Candidate): string {
  return `${learnerById(algorithm).name}${tuned ? ' (tuned)' : ''}`;
}

function holm(pValues: readonly number[], level: number): boolean[] {
  return adjustPValues(pValues, 'holm').map((p) => p <= level);
}

/** Picking the best of many flatters it, so both comparisons are corrected for their number. */
function standingsOf({ evaluation }: Overview, ranked: DoneResult[]): Standing[] {
  const [best, ...others] = ranked;
  const baseline = {
    score: evaluation.baseline[SCORE_OF[evaluation.metric]] ?? 0.5,
    blocks: evaluation.baseline.blocks,
  };
  const worse = [
    false,
    ...holm(
      others.map((other) => pairedPValue(best, other)),
      SIGNIFICANCE / 2,
    ),
  ];
  const aboveBaseline = holm(
    ranked.map((result) => pairedPValue(result, baseline)),
    SIGNIFICANCE,
  );
  return ranked.map(({ algorithm, tuned, score }, index) => ({
    algorithm,
    tuned,
    rank: 1 + ranked.findIndex((other) => other.score === score),
    tiedWithBest: !worse[index],
    beatsBaseline: aboveBaseline[index],
  }));
}

function caveatOf(
  { dataset, evaluation, notices }: Overview,
  best: DoneResult,
  standings: Standing[],
  suspects: string[],
): string {
  if (suspects.length > 0) {
    const names = new Intl.ListFormat('en').format(suspects.slice(0, 3).map((name) => `"${name}"`));
    const [verb, it] = suspects.length > 1 ? ['each predict', 'they are'] : ['predicts', 'it is'];
    return `, but ${names} ${verb} "${dataset.target}" suspiciously well alone, and this score will not hold if ${it} only known after the outcome`;
  }
  if (evaluation.scheme !== 'forward' && notices.some(({ code }) => code === 'date-without-time')) {
    return ', but the table has dates and the folds ignore their order, so expect less when predicting the future';
  }
  if (best.sample) return `, though it trained on a sample of ${formatCount(best.sample.trainingRows)} rows`;
  const ties = standings.filter((standing) => standing.tiedWithBest).length - 1;
  return ties > 0
    ? `, though ${ties === 1 ? 'one other is' : `${ties} others are`} too close to tell apart`
    : '';
}

/** Which rows the scores stand for. */
function scopeOf({ dataset, evaluation: { scheme } }: Overview): string {
  if (scheme === 'forward') return 'on later rows';
  const group = dataset.columns.find((column) => column.role === 'group');
  return group && scheme === 'grouped' ? `for a new "${group.name}"` : 'on new rows';
}

/** The best can fail its own test where a close runner-up, whose errors vary less, passes. */
const anyBeatsBaseline = (standings: Standing[]) => standings.some(({ beatsBaseline }) => beatsBaseline);

function sentenceOf(overview: Overview, best: DoneResult, standings: Standing[], suspects: string[]): string {
  const { metric, baseline } = overview.evaluation;
  const guessing = scoreText(metric, baseline[SCORE_OF[metric]] ?? 0.5);
  const figure = scoreText(metric, best.score);
  const score = metric === 'auc' ? `an AUC of ${figure}` : `${figure} ${METRIC_NAMES[metric]}`;
  if (!anyBeatsBaseline(standings)) {
    return `Nothing clearly beats always guessing the largest class (${guessing}): the best, ${candidateName(best)}, reaches ${score} ${scopeOf(overview)}, which may be luck, so look for more rows or more telling columns.`;
  }
  const interval = best.intervals[SCORE_OF[metric]];
  const range = interval ? ` (${intervalText(metric, interval)})` : '';
  return `Use ${candidateName(best)}: expect ${score}${range} ${scopeOf(overview)}, against ${guessing} for guessing${caveatOf(overview, best, standings, suspects)}.`;
}

/** What the finished results add up to. Among equal scores, an untuned and then an earlier result goes first. */
export function concludeFrom(overview: Overview, results: readonly Result[]): Verdict | null {
  const ranked = results
    .filter((result) => result.status === 'done')
    .sort((a, b) => b.score - a.score || Number(a.tuned) - Number(b.tuned));
  if (ranked.length === 0) return null;
  const [best] = ranked;
  const standings = standingsOf(overview, ranked);
  const suspiciousColumns = overview.dataset.columns
    .filter((column) => column.suspicious && column.role === 'predictor')
    .map((column) => column.name);
  return {
    best: { algorithm: best.algorithm, tuned: best.tuned },
    sentence: sentenceOf(overview, best, standings, suspiciousColumns),
    suspiciousColumns,
    beatsBaseline: anyBeatsBaseline(standings),
    standings,
  };
}
