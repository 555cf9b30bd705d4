import type { Explanation } from '@/lib/analysis/report';
import type { DescribedReport } from '../candidates';
import { ColumnEffects } from './column-effects';
import { Importance } from './importance';
import { TellingWords } from './telling-words';

interface ImportantColumnsProps {
  report: DescribedReport;
  explanation: Explanation;
  /** Nothing waits behind a button. */
  complete?: boolean;
}

/** What a model goes by: which columns, in which direction, and which words. */
export function ImportantColumns({ report, explanation, complete }: ImportantColumnsProps) {
  return (
    <>
      <Importance explanation={explanation} metric={report.evaluation.metric} />
      {explanation.words.map((words) => (
        <TellingWords key={words.column} report={report} words={words} complete={complete} />
      ))}
      {explanation.effects.columns.length > 0 && (
        <ColumnEffects report={report} effects={explanation.effects} />
      )}
    </>
  );
}
