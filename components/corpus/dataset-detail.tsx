import { MetaFeaturesCard } from '@/components/dataset/meta-features';
import { spreadsOf } from '@/components/dataset/spreads';
import { Card } from '@/components/ui/card';
import { formatList, formatNumber, formatPercent } from '@/components/ui/format';
import { Stat } from '@/components/ui/stat';
import { learnerById } from '@/lib/learners/registry';
import { ALGORITHM_SETS, winnersOf } from '@/lib/recommend/performance';
import type { CorpusDataset } from '@/lib/recommend/types';
import { DatasetResults } from './dataset-results';
import { DatasetSource } from './dataset-source';
import { CorpusPageHeader } from './way-back';

const MOST_NAMED = 3;

function verdictOf(dataset: CorpusDataset, baseline: number): string {
  const winners = winnersOf(dataset, ALGORITHM_SETS.all);
  const best = dataset.results[winners[0]].accuracy;
  const who =
    winners.length > MOST_NAMED
      ? `${winners.length} algorithms`
      : formatList(winners.map((id) => learnerById(id).name));
  const verdict = `${who} ${winners.length === 1 ? 'is the most accurate' : 'tie for the best accuracy'} at default settings: ${formatPercent(best)}, against ${formatPercent(baseline)} for always naming the commonest class.`;
  const [tuned] = Object.entries(dataset.tuned)
    .filter(([id]) => ALGORITHM_SETS.all.includes(id))
    .sort(([, a], [, b]) => b.accuracy - a.accuracy);
  return tuned && tuned[1].accuracy > best
    ? `${verdict} Tuned, ${learnerById(tuned[0]).name} reaches ${formatPercent(tuned[1].accuracy)}.`
    : verdict;
}

export function DatasetDetail({ dataset, corpus }: { dataset: CorpusDataset; corpus: CorpusDataset[] }) {
  const { metaFeatures, metaFeatureNotes } = dataset;
  const percent = (measure: string, digits: number) =>
    formatPercent(Number(metaFeatures[measure]) / 100, digits);
  const baselines = {
    accuracy: Number(metaFeatures.maxClassPct) / 100,
    'balanced-accuracy': 1 / Number(metaFeatures.classes),
    auc: 0.5,
  };
  const results = (['results', 'tuned'] as const).flatMap((kind) =>
    ALGORITHM_SETS.all
      .filter((id) => id in dataset[kind])
      .map((algorithm) => ({ ...dataset[kind][algorithm], algorithm, tuned: kind === 'tuned' })),
  );
  const imported = Object.entries(dataset.imported ?? {}).map(([algorithm, scores]) => ({
    ...scores,
    algorithm,
    tuned: false,
  }));
  return (
    <>
      <CorpusPageHeader title={dataset.title}>{verdictOf(dataset, baselines.accuracy)}</CorpusPageHeader>
      <div className="space-y-6">
        <Card>
          <dl className="grid grid-cols-2 gap-4 sm:grid-cols-4">
            <Stat label="Rows">{formatNumber(dataset.rows)}</Stat>
            <Stat label="Predictors" note={`${percent('continuousPct', 0)} numeric`}>
              {formatNumber(metaFeatures.attributes)}
            </Stat>
            <Stat
              label="Classes"
              note={`${[...new Set([percent('minClassPct', 1), percent('maxClassPct', 1)])].join(' to ')} of the rows each`}
            >
              {formatNumber(metaFeatures.classes)}
            </Stat>
            <Stat label="Missing cells">
              {metaFeatures.missingPct ? `${formatNumber(metaFeatures.missingPct)}%` : 'None'}
            </Stat>
          </dl>
        </Card>
        <DatasetResults id={dataset.id} results={[...results, ...imported]} baselines={baselines} />
        <DatasetSource
          dataset={dataset}
          relatives={corpus.filter(({ id, family }) => family === dataset.family && id !== dataset.id)}
        />
        <MetaFeaturesCard of={{ metaFeatures, metaFeatureNotes }} spreads={spreadsOf(corpus)} />
      </div>
    </>
  );
}
