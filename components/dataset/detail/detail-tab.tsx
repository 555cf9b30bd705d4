'use client';

import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { AlgorithmName, useCatalog } from '@/components/ui/catalog';
import { countOf, formatCount, formatSeconds } from '@/components/ui/format';
import { Resource } from '@/components/ui/resource';
import { Stat } from '@/components/ui/stat';
import type { Explanation } from '@/lib/analysis/report';
import type { Diagnostics } from '@/lib/evaluation/types';
import { keyOf, remarksOn, resultUrl } from '../candidates';
import { LeftEarly, ResultSelect, type ChosenResult } from '../chosen-result';
import { ScoreStats } from '../scores';
import { ClassErrors } from './class-errors';
import { Curves } from './curves';
import { ImportantColumns } from './important-columns';
import { ModelSettings } from './model-settings';
import { ReadableModelView } from './readable-model';
import { Reliability } from './reliability';

export function DetailTab(props: ChosenResult) {
  const { report, result, open } = props;
  const { explanation, source, color } = useCatalog().algorithm(result.algorithm);
  const rounds = result.learningCurve?.length ?? 0;
  return (
    <div className="space-y-6">
      <Card
        title={<AlgorithmName id={result.algorithm} tuned={result.tuned} />}
        description={explanation}
        actions={<ResultSelect report={report} result={result} onChange={(next) => open('detail', next)} />}
      >
        <div className="space-y-4">
          <ScoreStats report={report} result={result}>
            <Stat
              label="Time"
              note={`for ${rounds > 0 ? countOf(rounds, 'round') : countOf(report.evaluation.folds, 'fold')}`}
            >
              {formatSeconds(result.seconds)}
            </Stat>
          </ScoreStats>
          <LeftEarly result={result} />
          {remarksOn(result).map((remark) => (
            <Callout key={remark} tone="warn">
              {remark}
            </Callout>
          ))}
          <div className="border-t pt-4">
            <ModelSettings report={report} result={result} />
          </div>
          <p className="text-muted text-xs">{source}</p>
        </div>
      </Card>
      <Resource<Diagnostics> url={resultUrl(report.analysisId, result)} loading="Fetching its predictions…">
        {(diagnostics) => (
          <>
            <ClassErrors report={report} diagnostics={diagnostics} />
            <Curves key={keyOf(result)} {...props} diagnostics={diagnostics} color={color} />
            <Reliability diagnostics={diagnostics} color={color} />
          </>
        )}
      </Resource>
      <Resource<Explanation>
        url={resultUrl(report.analysisId, result, '/explanation')}
        loading="Shuffling each column, to see which ones matter…"
      >
        {(found) => (
          <>
            {found.trainingRows < report.dataset.rows && (
              <Callout tone="warn">
                The model that Predict uses trained on a sample of {formatCount(found.trainingRows)} of the{' '}
                {formatCount(report.dataset.rows)} rows. “Use all rows”, under Results, trains on them all.
              </Callout>
            )}
            <ImportantColumns report={report} explanation={found} />
            {found.model && (
              <ReadableModelView
                key={keyOf(result)}
                model={found.model}
                trainingRows={found.trainingRows}
                report={report}
              />
            )}
          </>
        )}
      </Resource>
    </div>
  );
}
