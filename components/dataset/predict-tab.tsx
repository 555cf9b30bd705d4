'use client';

import { ModelPanel } from '@/components/model/model-panel';
import { resultUrl } from './candidates';
import { ResultSelect, type ChosenResult } from './chosen-result';

export function PredictTab({ report, result, open }: ChosenResult) {
  return (
    <ModelPanel url={resultUrl(report.analysisId, result, '/model')} place={report.analysisId}>
      <ResultSelect report={report} result={result} onChange={(next) => open('predict', next)} />
    </ModelPanel>
  );
}
