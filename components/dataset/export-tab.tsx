import { Download, Printer } from 'lucide-react';
import { DownloadFolds } from '@/components/corpus/download-folds';
import { buttonClass, ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import type { DescribedReport } from './candidates';
import { ScriptCard } from './script-card';

export function ExportTab({ report, scripted }: { report: DescribedReport; scripted: string[] }) {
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
      <ScriptCard report={report} scripted={scripted} />
      {report.analysisId && <DownloadFolds analysisId={report.analysisId} name={report.name} />}
    </div>
  );
}
