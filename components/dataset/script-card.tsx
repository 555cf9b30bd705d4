'use client';

import { Download } from 'lucide-react';
import { useState } from 'react';
import { saveCsv } from '@/components/charts/download';
import { buttonClass } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { AlgorithmName } from '@/components/ui/catalog';
import { Disclosure } from '@/components/ui/disclosure';
import { FileDrop } from '@/components/ui/file-drop';
import { request, useAction } from '@/components/ui/requests';
import { Skeleton } from '@/components/ui/skeleton';
import { finishedOf, formatScore, keyOf, resultUrl, type DescribedReport } from './candidates';
import { useCandidateName } from './chosen-result';

const DOWNLOADS = [
  { label: 'Script', part: '/script' },
  { label: 'Table', part: '/table' },
];

/** New rows are cleaned alike for every algorithm, so any result's address will do. */
function CleanRows({ address }: { address(query: Record<string, string>): string }) {
  const [saved, setSaved] = useState<string | null>(null);
  const clean = useAction(async (file: File) => {
    setSaved(null);
    const response = await request(address({ name: file.name }), { method: 'POST', file });
    const name = `${file.name.replace(/\.\w+(\.gz)?$/, '')}-cleaned`;
    saveCsv(name, await response.blob());
    setSaved(`${name}.csv`);
  });
  return (
    <div className="space-y-3" aria-live="polite">
      {clean.busy ? (
        <Skeleton label="Cleaning the rows…" lines={4} />
      ) : (
        <FileDrop title="Drop the new rows here" onFile={clean.run}>
          They come back cleaned as the table was, with a note beside each unusual row.
        </FileDrop>
      )}
      {clean.error && <Callout tone="bad">{clean.error}</Callout>}
      {saved && (
        <Callout tone="good" title={`Saved as ${saved}`}>
          For their probabilities, run <code>python SCRIPT TABLE CLEANED_ROWS</code>.
        </Callout>
      )}
    </div>
  );
}

export function ScriptCard({ report, scripted }: { report: DescribedReport; scripted: string[] }) {
  const nameOf = useCandidateName();
  const scripts = finishedOf(report).filter(({ algorithm }) => scripted.includes(algorithm));
  const winner = report.verdict?.best;
  return (
    <Card
      title="A Python script"
      description="Save a script and its cleaned table in one folder, and run the script. It repeats the score on the same folds with scikit-learn or LightGBM."
    >
      {winner && !scripted.includes(winner.algorithm) && (
        <Callout className="mb-4" title={`The winner, ${nameOf(winner)}, has no script`}>
          To keep it, download its model under Predict.{' '}
          {scripts.length > 0 ? 'These algorithms have one.' : 'No other finished algorithm has one.'}
        </Callout>
      )}
      {!winner && <p className="text-muted text-sm">No algorithm has finished yet.</p>}
      <ul>
        {scripts.map((result) => (
          <li
            key={keyOf(result)}
            className="flex flex-wrap items-center gap-x-3 gap-y-1.5 border-t py-2 text-sm"
          >
            <span className="flex-1 basis-44 font-medium">
              <AlgorithmName id={result.algorithm} tuned={result.tuned} />
            </span>
            <span className="text-muted tabular-nums">
              {formatScore(report.evaluation.metric, result.score)}
            </span>
            <span className="flex gap-2">
              {DOWNLOADS.map(({ label, part }) => (
                <a
                  key={part}
                  download
                  href={resultUrl(report.analysisId, result, part)}
                  aria-label={`${label} for ${nameOf(result)}`}
                  className={buttonClass({ size: 'small' })}
                >
                  <Download />
                  {label}
                </a>
              ))}
            </span>
          </li>
        ))}
      </ul>
      {scripts.length > 0 && (
        <div className="border-t pt-3">
          <Disclosure summary="Clean new rows for a script">
            <CleanRows address={(query) => resultUrl(report.analysisId, scripts[0], '/table', query)} />
          </Disclosure>
        </div>
      )}
    </Card>
  );
}
