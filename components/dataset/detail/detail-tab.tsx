'use client';

import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { AlgorithmName, useCatalog } from '@/components/ui/catalog';
import { Disclosure } from '@/components/ui/disclosure';
import { formatCount, formatPercent, formatSeconds } from '@/components/ui/format';
import { Resource } from '@/components/ui/resource';
import { Stat } from '@/components/ui/stat';
import type { DoneResult, Explanation } from '@/lib/analysis/report';
import type { Diagnostics } from '@/lib/evaluation/types';
import type { Settings } from '@/lib/learners/types';
import { formatRange, formatScore, keyOf, remarksOn, resultUrl } from '../candidates';
import { ResultSelect, type ChosenResult } from '../chosen-result';
import { ClassErrors } from './class-errors';
import { Curves } from './curves';
import { Importance } from './importance';
import { ReadableModelView } from './readable-model';

export function DetailTab(props: ChosenResult) {
  const { report, result, open } = props;
  const { explanation, source, color } = useCatalog().algorithm(result.algorithm);
  const { intervals } = result;
  return (
    <div className="space-y-6">
      <Card
        title={<AlgorithmName id={result.algorithm} tuned={result.tuned} />}
        description={explanation}
        actions={<ResultSelect report={report} result={result} onChange={(next) => open('detail', next)} />}
      >
        <div className="space-y-4">
          <dl className="grid grid-cols-2 gap-4 sm:grid-cols-3 lg:grid-cols-5">
            <Stat label="Accuracy" note={formatRange('accuracy', intervals.accuracy)}>
              {formatPercent(result.accuracy)}
            </Stat>
            <Stat label="Balanced accuracy" note={formatRange('accuracy', intervals.balancedAccuracy)}>
              {formatPercent(result.balancedAccuracy)}
            </Stat>
            <Stat label="Macro F1" note={formatRange('accuracy', intervals.macroF1)}>
              {formatPercent(result.macroF1)}
            </Stat>
            <Stat label="AUC" note={formatRange('auc', intervals.auc)}>
              {formatScore('auc', result.auc)}
            </Stat>
            <Stat label="Time" note={`for ${report.evaluation.folds} folds`}>
              {formatSeconds(result.seconds)}
            </Stat>
          </dl>
          {remarksOn(result).map((remark) => (
            <Callout key={remark} tone="warn">
              {remark}
            </Callout>
          ))}
          <ExactSettings result={result} />
          <p className="text-muted text-xs">{source}</p>
        </div>
      </Card>
      <Resource<Diagnostics> url={resultUrl(report.analysisId, result)} loading="Fetching its predictions…">
        {(diagnostics) => (
          <>
            <ClassErrors diagnostics={diagnostics} />
            <Curves key={keyOf(result)} {...props} diagnostics={diagnostics} color={color} />
          </>
        )}
      </Resource>
      <Resource<Explanation>
        url={resultUrl(report.analysisId, result, '/explanation')}
        loading="Shuffling each column, to see which ones matter…"
      >
        {(found) => (
          <>
            {found.trainingRows < report.dataset.rows && (
              <Callout tone="warn">
                The model that Predict uses trained on a sample of {formatCount(found.trainingRows)} of the{' '}
                {formatCount(report.dataset.rows)} rows. “Use all rows”, under Results, trains on them all.
              </Callout>
            )}
            <Importance explanation={found} metric={report.evaluation.metric} color={color} />
            {found.model && (
              <ReadableModelView
                key={keyOf(result)}
                model={found.model}
                trainingRows={found.trainingRows}
                metric={report.evaluation.metric}
              />
            )}
          </>
        )}
      </Resource>
    </div>
  );
}

function SettingList({ settings }: { settings: Settings }) {
  const entries = Object.entries(settings);
  if (entries.length === 0) return <span className="text-muted">None to choose.</span>;
  return entries.map(([name, value]) => (
    <span key={name} className="bg-sunken rounded-md px-2 py-0.5 text-[0.8125rem]">
      <span className="text-muted">{name}</span> {value ?? 'none'}
    </span>
  ));
}

function ExactSettings({ result: { algorithm, settings, foldSettings } }: { result: DoneResult }) {
  const { fixedSettings } = useCatalog().algorithm(algorithm);
  return (
    <div className="border-t pt-4 text-sm">
      <p className="flex flex-wrap items-center gap-1.5">
        <span className="mr-1 font-medium">
          {foldSettings ? 'Settings that most folds chose' : 'Settings'}
        </span>
        <SettingList settings={settings} />
      </p>
      {fixedSettings && (
        <p className="mt-2 flex flex-wrap items-center gap-1.5">
          <span className="mr-1 font-medium">Fixed</span>
          <SettingList settings={fixedSettings} />
        </p>
      )}
      {foldSettings && (
        <Disclosure summary="Each fold’s choice" className="mt-2">
          {foldSettings.map((chosen, fold) => (
            <p key={fold} className="flex flex-wrap items-center gap-1.5 py-1">
              <span className="text-muted w-14">Fold {fold + 1}</span>
              <SettingList settings={chosen} />
            </p>
          ))}
        </Disclosure>
      )}
    </div>
  );
}
