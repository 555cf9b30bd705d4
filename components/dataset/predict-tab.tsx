'use client';

import { ModelPanel } from '@/components/model/model-panel';
import { resultUrl } from './candidates';
import { LeftEarly, ResultSelect, type ChosenResult } from './chosen-result';

export function PredictTab({ report, result, open }: ChosenResult) {
  return (
    <div className="space-y-6">
      <LeftEarly result={result} />
      <ModelPanel url={resultUrl(report.analysisId, result, '/model')} place={report.analysisId}>
        <ResultSelect report={report} result={result} onChange={(next) => open('predict', next)} />
      </ModelPanel>
    </div>
  );
}
