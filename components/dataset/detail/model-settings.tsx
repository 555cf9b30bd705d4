'use client';

import { AlgorithmName, useCatalog } from '@/components/ui/catalog';
import { Disclosure } from '@/components/ui/disclosure';
import { formatPercent } from '@/components/ui/format';
import type { DoneResult, Report } from '@/lib/analysis/report';
import type { Settings } from '@/lib/learners/types';
import { resultOf } from '../candidates';

function SettingList({ settings }: { settings: Settings }) {
  const entries = Object.entries(settings);
  if (entries.length === 0) return <span className="text-muted">None to choose.</span>;
  return entries.map(([name, value]) => (
    <span key={name} className="bg-sunken rounded-md px-2 py-0.5 text-[0.8125rem]">
      <span className="text-muted">{name}</span> {value ?? 'none'}
    </span>
  ));
}

const LINE = 'flex break-inside-avoid flex-wrap items-center gap-1.5';

export function ModelSettings({ report, result }: { report: Report; result: DoneResult }) {
  const catalog = useCatalog();
  const { algorithm, settings, foldSettings, members } = result;
  const { fixedSettings } = catalog.algorithm(algorithm);
  if (members) {
    return (
      <div className="space-y-2 text-sm">
        <p className="font-medium">The members, weights and settings that predict</p>
        {members.map(({ algorithm, weight }) => (
          <p key={algorithm} className={LINE}>
            <span className="w-9 text-right tabular-nums">{formatPercent(weight, 0)}</span>
            <span className="mx-1">
              <AlgorithmName id={algorithm} />
            </span>
            <SettingList
              settings={{
                ...resultOf(report, { algorithm, tuned: false })?.settings,
                ...catalog.algorithm(algorithm).fixedSettings,
              }}
            />
          </p>
        ))}
      </div>
    );
  }
  return (
    <div className="space-y-2 text-sm">
      <p className={LINE}>
        <span className="mr-1 font-medium">The settings that predict</span>
        <SettingList settings={settings} />
        {foldSettings && <span className="text-muted">as most folds chose</span>}
      </p>
      {fixedSettings && (
        <p className={LINE}>
          <span className="mr-1 font-medium">Fixed</span>
          <SettingList settings={fixedSettings} />
        </p>
      )}
      {foldSettings && (
        <Disclosure summary="Each fold’s choice">
          {foldSettings.map((chosen, fold) => (
            <p key={fold} className={`${LINE} py-1`}>
              <span className="text-muted w-14">Fold {fold + 1}</span>
              <SettingList settings={chosen} />
            </p>
          ))}
        </Disclosure>
      )}
    </div>
  );
}
