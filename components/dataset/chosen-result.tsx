'use client';

import { Callout } from '@/components/ui/callout';
import { useCatalog } from '@/components/ui/catalog';
import { formatCount } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import { leftEarly, type Candidate, type DoneResult } from '@/lib/analysis/report';
import { finishedOf, formatScore, keyOf, type DescribedReport } from './candidates';

export type OpenResult = (tab: 'detail' | 'predict', candidate: Candidate) => void;

/** The result that the detail and Predict tabs are about. */
export interface ChosenResult {
  report: DescribedReport;
  result: DoneResult;
  open: OpenResult;
}

export function useCandidateName() {
  const catalog = useCatalog();
  return ({ algorithm, tuned }: Candidate) => `${catalog.algorithm(algorithm).name}${tuned ? ', tuned' : ''}`;
}

/** Why the model of a result that left a race promises more than the leaderboard does. */
export function LeftEarly({ result }: { result: DoneResult }) {
  if (!result.sample || !leftEarly(result)) return null;
  return (
    <Callout>
      In the race it stopped at {formatCount(result.sample.trainingRows)} training rows. Its model goes on to
      as many as it can afford, and is scored again.
    </Callout>
  );
}

interface ResultSelectProps {
  report: DescribedReport;
  result: DoneResult;
  onChange(result: DoneResult): void;
}

export function ResultSelect({ report, result, onChange }: ResultSelectProps) {
  const nameOf = useCandidateName();
  const finished = finishedOf(report);
  return (
    <Select
      label="Algorithm"
      className="w-72 max-w-full"
      value={keyOf(result)}
      onChange={(key) => onChange(finished.find((done) => keyOf(done) === key) ?? result)}
      options={finished.map((done) => ({
        value: keyOf(done),
        label: `${nameOf(done)} · ${formatScore(report.evaluation.metric, done.score)}`,
      }))}
    />
  );
}
