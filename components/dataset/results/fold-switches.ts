import type { AnalysisOptions } from '@/lib/analysis/options';
import { holdoutOf } from '@/lib/analysis/scope';
import type { DescribedReport } from '../candidates';

export interface FoldSwitch {
  text: string;
  label: string;
  options: AnalysisOptions;
  /** The scores shown are the higher, less cautious ones. */
  hopeful: boolean;
}

/** The other ways to hold rows out: to each alternative figure, and back from one. */
export function foldSwitches(report: DescribedReport): FoldSwitch[] {
  const { options, evaluation } = report;
  const { subject, twins, time } = holdoutOf(report);
  const whom = subject ? `“${subject.column}”` : 'subject';
  const switches: FoldSwitch[] = (report.verdict?.alternatives ?? evaluation.alternatives ?? []).map(
    (alternative) => ({
      ...(alternative.for === 'known-subjects'
        ? {
            text: `${subject ? '' : 'Many rows nearly repeat another, as if one subject were recorded again. '}These scores are for a new ${whom}, one that the model has not met.`,
            label: 'Score for known subjects',
          }
        : {
            text: `These scores are for later rows, which by “${alternative.column}” are harder to predict than shuffled ones.`,
            label: 'Score on shuffled rows',
          }),
      options: { ...options, ...alternative.options },
      hopeful: false,
    }),
  );
  if ((subject ?? twins)?.apart === false) {
    switches.push({
      text: `These scores hold only for a known ${whom}, one that is already in the table.`,
      label: 'Score for new subjects',
      options: { ...options, sameSubjects: undefined },
      hopeful: true,
    });
  }
  if (time?.forward === false) {
    switches.push({
      text: `These scores will not hold for the future: by “${time.column}”, later rows are harder to predict.`,
      label: 'Score on later rows',
      options: { ...options, shuffle: undefined },
      hopeful: true,
    });
  }
  return switches;
}
