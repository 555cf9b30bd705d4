import { Download, Printer } from 'lucide-react';
import { buttonClass, ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { AlgorithmName } from '@/components/ui/catalog';
import { finishedOf, formatScore, keyOf, resultUrl, type DescribedReport } from './candidates';
import { useCandidateName } from './chosen-result';

export function ExportTab({ report, scripted }: { report: DescribedReport; scripted: string[] }) {
  const nameOf = useCandidateName();
  const scripts = finishedOf(report).filter(({ algorithm }) => scripted.includes(algorithm));
  return (
    <div className="grid items-start gap-6 lg:grid-cols-2">
      <Card
        title="The report"
        description="The page is for people. JSON has every number and setting, and CSV has the leaderboard for a spreadsheet."
      >
        <div className="flex flex-wrap gap-2">
          <ButtonLink href={`/datasets/${report.id}/report?analysis=${report.analysisId}`}>
            <Printer />
            Page to print
          </ButtonLink>
          {['json', 'csv'].map((format) => (
            <a
              key={format}
              download
              href={`/api/analyses/${report.analysisId}/report?format=${format}`}
              className={buttonClass()}
            >
              <Download />
              {format.toUpperCase()}
            </a>
          ))}
        </div>
      </Card>
      <Card
        title="A Python script"
        description="It rebuilds the pipeline on your file with scikit-learn or LightGBM, for the algorithms that they have."
      >
        {scripts.length === 0 && (
          <p className="text-muted text-sm">
            None of the finished algorithms is one of those. Predict works with all of them.
          </p>
        )}
        <ul>
          {scripts.map((result) => (
            <li key={keyOf(result)} className="flex flex-wrap items-center gap-x-3 border-t py-2 text-sm">
              <span className="flex-1 font-medium">
                <AlgorithmName id={result.algorithm} tuned={result.tuned} />
              </span>
              <span className="text-muted tabular-nums">
                {formatScore(report.evaluation.metric, result.score)}
              </span>
              <a
                download
                href={resultUrl(report.analysisId, result, '/script')}
                aria-label={`Script for ${nameOf(result)}`}
                className={buttonClass({ size: 'small' })}
              >
                <Download />
                Script
              </a>
            </li>
          ))}
        </ul>
      </Card>
    </div>
  );
}
