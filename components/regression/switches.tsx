import { RotateCcw } from 'lucide-react';
import { useState } from 'react';
import { ImportedSelect } from '@/components/algorithms/imported-select';
import { SET_OPTIONS } from '@/components/algorithms/sets';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { Checkbox } from '@/components/ui/field';
import { capitalise } from '@/components/ui/format';
import { Segmented } from '@/components/ui/segmented';
import { Select } from '@/components/ui/select';
import { OUTCOME_NAMES, STUDY_CHOICES, type StudyView } from '@/lib/studies/regression/view';
import { DEFAULT_VIEW, FITTED, type RegressionView } from './view';

const FILTERS = [
  { key: 'imbalanced', on: 'drop', label: 'Without imbalanced datasets', note: 'class ratio under 1/3' },
  { key: 'ruled', on: 'drop', label: 'Without those ruled by one attribute', note: 'OneR at 95% or more' },
  { key: 'influential', on: 'drop', label: 'Without influential datasets', note: null },
  { key: 'skewed', on: 'log', label: 'Skewed features on a log scale', note: null },
  { key: 'family', on: 'one', label: 'One dataset a family', note: null },
] as const;

const BEYOND_THE_PAPER = ['outcome', 'algorithms', 'errors', 'correction'] as const;

export function Switches({
  view,
  change,
  imported,
}: {
  /** The ids of the imported algorithms. */
  imported: string[];
  view: RegressionView;
  change(changes: Partial<RegressionView>): void;
}) {
  const changed = (key: keyof StudyView) => view[key] !== DEFAULT_VIEW[key];
  const anyChanged = FITTED.some(changed);
  return (
    <Card className="print:hidden">
      <h2 className="sr-only">What is fitted</h2>
      <div className="flex flex-wrap items-end gap-x-6 gap-y-3">
        <Segmented
          label="Settings"
          value={view.settings}
          onChange={(settings) => change({ settings })}
          options={[
            { value: 'default', label: 'Default' },
            { value: 'tuned', label: 'Tuned' },
          ]}
        />
        <Segmented
          label="Meta-features"
          value={view.predictors}
          onChange={(predictors) => change({ predictors })}
          options={[
            { value: 'plain', label: 'Plain' },
            { value: 'weighted', label: 'PCA-weighted' },
            { value: 'smith', label: 'Smith’s' },
          ]}
        />
        <Segmented
          label="Coefficients"
          value={view.scale}
          onChange={(scale) => change({ scale })}
          options={[
            { value: 'standardised', label: 'Standardised' },
            { value: 'raw', label: 'Raw' },
          ]}
        />
        <ImportedSelect ids={imported} value={view.imported} onChange={(id) => change({ imported: id })} />
        {anyChanged && (
          <Button variant="ghost" className="ml-auto" onClick={() => change(DEFAULT_VIEW)}>
            <RotateCcw /> Back to the paper’s method
          </Button>
        )}
      </div>
      <div className="mt-3 flex flex-wrap gap-x-6 gap-y-1">
        {FILTERS.map(({ key, on, label, note }) => (
          <Checkbox
            key={key}
            checked={view[key] === on}
            onChange={(checked) => change({ [key]: checked ? on : DEFAULT_VIEW[key] })}
          >
            <span>
              {label} {note && <span className="text-muted">({note})</span>}
            </span>
          </Checkbox>
        ))}
      </div>
      <BeyondThePaper view={view} change={change} used={BEYOND_THE_PAPER.some(changed)} />
    </Card>
  );
}

function BeyondThePaper({
  view,
  change,
  used,
}: Omit<Parameters<typeof Switches>[0], 'imported'> & { used: boolean }) {
  // Only the first view decides, or the panel would close under the hand that restores a default.
  const [open] = useState(used);
  return (
    <Disclosure
      summary="Beyond the paper"
      hint="other outcomes and algorithms, stricter tests"
      defaultOpen={open}
      className="mt-1 -mb-2"
    >
      <div className="grid gap-3 pb-2 sm:grid-cols-2 lg:grid-cols-4">
        <Select
          label="Outcome"
          value={view.outcome}
          onChange={(outcome) => change({ outcome })}
          options={STUDY_CHOICES.outcome.map((value) => ({ value, label: capitalise(OUTCOME_NAMES[value]) }))}
        />
        <Select
          label="Algorithms"
          value={view.algorithms}
          options={SET_OPTIONS}
          onChange={(algorithms) => change({ algorithms })}
        />
        <Select
          label="Standard errors"
          value={view.errors}
          onChange={(errors) => change({ errors })}
          options={[
            { value: 'ordinary', label: 'Ordinary' },
            { value: 'clustered', label: 'Clustered by family' },
          ]}
        />
        <Select
          label="Correction for multiple tests"
          value={view.correction}
          onChange={(correction) => change({ correction })}
          options={[
            { value: 'none', label: 'None' },
            { value: 'holm', label: 'Holm' },
            { value: 'fdr', label: 'False discovery rate' },
          ]}
        />
      </div>
    </Disclosure>
  );
}
