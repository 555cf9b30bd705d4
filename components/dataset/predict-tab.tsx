'use client';

import { Download } from 'lucide-react';
import { useState } from 'react';
import { saveCsv } from '@/components/charts/download';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { FileDrop } from '@/components/ui/file-drop';
import { countOf } from '@/components/ui/format';
import { request, useAction } from '@/components/ui/requests';
import { Skeleton } from '@/components/ui/skeleton';
import { TextGrid } from '@/components/ui/text-grid';
import { resultUrl } from './candidates';
import { ResultSelect, useCandidateName, type ChosenResult } from './chosen-result';
import { formatThreshold } from './detail/operating-points';

const ROWS_SHOWN = 8;
const COLUMNS_SHOWN = 40;
const NAMES_SHOWN = 200;
const FIRST_PART_BYTES = 2 * 1024 * 1024;

interface Predictions {
  name: string;
  /** The algorithm and threshold that made them, which may since have been changed. */
  madeBy: string;
  csv: Blob;
  head: string[][];
}

/** The file's first rows, with the added columns moved to the front, where they can be seen. */
async function headOf(csv: Blob): Promise<string[][]> {
  const { default: Papa } = await import('papaparse');
  const { data } = Papa.parse<string[]>(await csv.slice(0, FIRST_PART_BYTES).text(), {
    delimiter: ',',
    preview: ROWS_SHOWN + 1,
    skipEmptyLines: true,
  });
  const added = data[0].findLastIndex((name) => name.startsWith('predicted_'));
  return data
    .filter((row) => row.length === data[0].length)
    .map((row) => [...row.slice(added), ...row.slice(0, added)].slice(0, COLUMNS_SHOWN));
}

export function PredictTab({ report, result, threshold, onThreshold, open }: ChosenResult) {
  const nameOf = useCandidateName();
  const [predictions, setPredictions] = useState<Predictions | null>(null);
  const { dataset } = report;
  const predictors = dataset.columns.filter(({ role }) => role === 'predictor').map(({ name }) => name);

  const predict = useAction(async (file: File) => {
    setPredictions(null);
    const query = { name: file.name, ...(threshold !== undefined && { threshold: String(threshold) }) };
    const response = await request(resultUrl(report.analysisId, result, '/predict', query), {
      method: 'POST',
      file,
    });
    const csv = await response.blob();
    setPredictions({
      name: `${file.name.replace(/\.\w+(\.gz)?$/, '')}-predictions`,
      madeBy: `${nameOf(result)}${threshold === undefined ? '' : `, at a threshold of ${formatThreshold(threshold)}`}`,
      csv,
      head: await headOf(csv),
    });
  });

  return (
    <div className="space-y-6">
      <Card
        title="Predict new rows"
        description={`The algorithm is trained afresh on your labelled rows. Your file comes back with “${dataset.target}” predicted, and a probability for each class.`}
      >
        <div className="grid gap-x-10 gap-y-6 lg:grid-cols-2">
          <div className="min-w-0 space-y-4">
            <ResultSelect report={report} result={result} onChange={(next) => open('predict', next)} />
            {result.sample && (
              <Callout tone="warn">
                The table is large for this algorithm, so it may train on a sample. To avoid that, choose “Use
                all rows” under Results.
              </Callout>
            )}
            <div className="text-sm">
              <p className="text-muted mb-1 text-xs font-medium">Threshold</p>
              <p className="wrap-anywhere">
                {threshold === undefined
                  ? `Standard: rows are decided as they were for the leaderboard.${report.evaluation.metric === 'balanced-accuracy' ? ' For balanced accuracy, a rare class needs less than half the probability to be chosen.' : ''}`
                  : `A row is “${dataset.positiveClass}” when its score is ${formatThreshold(threshold)} or more.`}
              </p>
              <div className="mt-2 flex gap-2">
                <Button size="small" onClick={() => open('detail', result)}>
                  Set it on the curves
                </Button>
                {threshold !== undefined && (
                  <Button size="small" variant="ghost" onClick={() => onThreshold()}>
                    Back to standard
                  </Button>
                )}
              </div>
            </div>
            <Disclosure summary={`The ${countOf(predictors.length, 'column')} that it needs`}>
              <p className="text-muted text-sm wrap-anywhere">
                {predictors.slice(0, NAMES_SHOWN).join(', ')}
                {predictors.length > NAMES_SHOWN &&
                  ` and ${countOf(predictors.length - NAMES_SHOWN, 'other')}`}
              </p>
            </Disclosure>
          </div>
          <div className="min-w-0 space-y-3">
            {predict.busy ? (
              <Skeleton label="Training and predicting…" lines={6} />
            ) : (
              <FileDrop title="Drop the new rows here" onFile={predict.run}>
                Columns are matched by name, in any order. Other columns are kept as they are.
              </FileDrop>
            )}
            {predict.error && <Callout tone="bad">{predict.error}</Callout>}
          </div>
        </div>
      </Card>
      <div aria-live="polite">
        {predictions && (
          <Card
            flush
            title="Your predictions are ready"
            description={`By ${predictions.madeBy}. These are the first rows.`}
            actions={
              <Button variant="primary" autoFocus onClick={() => saveCsv(predictions.name, predictions.csv)}>
                <Download />
                Download the predictions
              </Button>
            }
          >
            <TextGrid
              label="First predictions"
              header={predictions.head[0]}
              rows={predictions.head.slice(1)}
              columnClass={(index) => (index === 0 ? 'bg-accent-soft font-medium' : '')}
            />
          </Card>
        )}
      </div>
    </div>
  );
}
