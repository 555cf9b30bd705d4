// What the finished results add up to, in words.
import { countOf, formatCount, listSome, quote, quoteAll } from '@/lib/core/wording';
import { intervalText, isPercentage, namedScoreText, scoreText } from '@/lib/evaluation/score-text';
import { meritOf, METRIC_NAMES, SCORE_OF, scoreOf, type Metric } from '@/lib/evaluation/types';
import { candidateName, isBlend } from './candidates';
import type { DoneResult, Overview, Result, Standing, Verdict } from './report';
import { moreRowsText, sampleText } from './race-words';
import { alternativeSentence, alternativesTo, scopeOf } from './scope';
import { chooseAmong, rankResults, standingsOf } from './standings';

interface Findings {
  overview: Overview;
  metric: Metric;
  results: readonly Result[];
  ranked: DoneResult[];
  best: DoneResult;
  single: DoneResult;
  standings: Standing[];
  suspects: string[];
  beatsBaseline: boolean;
}

const nameInSentence = (result: DoneResult) => (isBlend(result) ? 'the blend' : candidateName(result));

function headlineOf({ overview, metric, best, beatsBaseline }: Findings): string {
  const guessing = scoreText(metric, scoreOf(overview.evaluation.baseline, metric));
  if (!beatsBaseline)
    return `Nothing clearly beats always guessing the largest class (${guessing}) ${scopeOf(overview)}.`;
  const interval = best.intervals[SCORE_OF[metric]];
  const range = interval ? ` (${intervalText(metric, interval)})` : '';
  return `Use ${nameInSentence(best)}: expect ${namedScoreText(metric, best.score)}${range} ${scopeOf(overview)}, against ${guessing} for guessing.`;
}

function caveatsOf({ overview, results, ranked, best, suspects }: Findings): string[] {
  const caveats: string[] = [];
  if (suspects.length > 0) {
    const [verb, it] = suspects.length > 1 ? ['each predict', 'they are'] : ['predicts', 'it is'];
    caveats.push(
      `${quoteAll(suspects)} ${verb} ${quote(overview.dataset.target)} suspiciously well alone, and this score will not hold if ${it} only known after the outcome.`,
    );
  }
  const isUsed = (result: DoneResult) =>
    result === best ||
    (!result.tuned && best.members?.some(({ algorithm }) => algorithm === result.algorithm));
  const isFinal = (result: DoneResult) => results.includes(result);
  // A member that fell behind is expected to have had fewer rows.
  const sampled = ranked
    .filter(
      (result) =>
        isUsed(result) && isFinal(result) && (result === best || result.sample?.reason !== 'behind'),
    )
    .flatMap((result) => (result.sample ? `${candidateName(result)} ${sampleText(result.sample)}` : []));
  if (sampled.length > 0) caveats.push(`${listSome(sampled, '; ')}.`);
  if (!isFinal(best) && best.sample)
    caveats.push(
      `This is measured with ${formatCount(best.sample.trainingRows)} training rows, and the race goes on.`,
    );
  caveats.push(...best.warnings);
  const endings = { 'timed-out': 'passed the time limit', failed: 'failed', cancelled: 'did not run' };
  for (const [ending, words] of Object.entries(endings)) {
    // Tuning is an extra, so stopping it leaves nothing out.
    const names = results
      .filter(({ status, tuned }) => status === ending && !(tuned && status === 'cancelled'))
      .map(candidateName);
    if (names.length > 0) caveats.push(`${listSome(names)} ${words}, and might have done better.`);
  }
  return caveats;
}

function blendReason({ metric, ranked, best, single }: Findings): string | false {
  const blend = ranked.find(isBlend);
  if (!blend || blend === single) return false;
  if (blend !== best) return 'A blend of the classifiers does no better.';
  const gain = meritOf(metric, blend.score - single.score);
  const size = isPercentage(metric) ? `${(100 * gain).toFixed(1)} points` : gain.toFixed(3);
  const [before, after] = [single, blend].map((result) => scoreText('log-loss', scoreOf(result, 'log-loss')));
  const additions = [
    metric !== 'log-loss' && parseFloat(size) > 0 && `adds ${size}`,
    Number(after) < Number(before) && `lowers the log loss from ${before} to ${after}`,
  ].filter(Boolean);
  return `The best single classifier is ${candidateName(single)}, with ${namedScoreText(metric, single.score)}; the blend ${additions.join(' and ') || 'does as well, and depends less on one lucky result'}.`;
}

function reasonsOf(findings: Findings): string[] {
  const { overview, metric, ranked, best, single, standings, beatsBaseline } = findings;
  if (!beatsBaseline) {
    const alone =
      single === best ? '' : ` (${candidateName(single)} alone reaches ${scoreText(metric, single.score)})`;
    return [
      `The best, ${nameInSentence(best)}, reaches ${namedScoreText(metric, best.score)} ${scopeOf(overview)}${alone}, which may be luck, so look for more rows or more telling columns.`,
    ];
  }
  const rivals = ranked.filter(
    (result, index) => standings[index].tiedWithBest && result !== single && !isBlend(result),
  );
  const byProbabilities = metric !== 'log-loss' && single.logLoss !== undefined;
  const tie =
    rivals.length > 0 &&
    `${countOf(rivals.length, 'other is', 'others are')} too close to tell apart on ${METRIC_NAMES[metric]}${byProbabilities ? `, and among them ${candidateName(single)} has the best probabilities` : ''}.`;
  const moreRows = !single.sample && moreRowsText(candidateName(single), single, metric);
  return [blendReason(findings), tie, moreRows].filter((reason) => typeof reason === 'string');
}

/** Null until something is measured. */
export function concludeFrom(overview: Overview, results: readonly Result[]): Verdict | null {
  const { metric } = overview.evaluation;
  const ranked = rankResults(results, metric);
  if (ranked.length === 0) return null;
  const { best, single } = chooseAmong(ranked, overview.evaluation);
  const standings = standingsOf(overview.evaluation, ranked);
  // The best can fail its own test where a close runner-up, whose errors vary less, passes.
  const beatsBaseline = standings.some((standing) => standing.beatsBaseline);
  const suspects = overview.dataset.columns
    .filter((column) => column.suspicious && column.role === 'predictor')
    .map((column) => column.name);
  const findings = { overview, metric, results, ranked, best, single, standings, suspects, beatsBaseline };
  const alternatives = alternativesTo(overview, best.score);
  const headline = [
    headlineOf(findings),
    ...alternatives.map((each) => alternativeSentence(metric, each)),
  ].join(' ');
  const [caveats, reasons] = [caveatsOf(findings), reasonsOf(findings)];
  return {
    best: { algorithm: best.algorithm, tuned: best.tuned },
    bestSingle: { algorithm: single.algorithm, tuned: single.tuned },
    headline,
    reasons,
    caveats,
    sentence: [headline, ...caveats, ...reasons].join(' '),
    suspiciousColumns: suspects,
    alternatives,
    beatsBaseline,
    standings,
  };
}
