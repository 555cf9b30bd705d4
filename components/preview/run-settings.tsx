'use client';

import { Button } from '@/components/ui/button';
import { AlgorithmName, BLEND_LOOK, useCatalog } from '@/components/ui/catalog';
import { Disclosure } from '@/components/ui/disclosure';
import { DraftField } from '@/components/ui/draft-field';
import { Checkbox } from '@/components/ui/field';
import { capitalise, countOf } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import { METRIC_NAMES, METRICS, type Metric } from '@/lib/evaluation/types';
import type { EditorProps } from './edits';

export function RunSettings({ options, onChange }: Omit<EditorProps, 'preview'>) {
  const all = [...useCatalog().algorithms, BLEND_LOOK].map(({ id }) => id);
  const chosen = options.algorithms ?? all;
  const choose = (algorithms: string[]) =>
    onChange({ ...options, algorithms: algorithms.length === all.length ? undefined : algorithms });
  const hint = [
    options.metric ? capitalise(METRIC_NAMES[options.metric]) : 'Automatic metric',
    countOf(chosen.length, 'algorithm'),
    options.tune && 'tuned too',
    options.allRows && 'all rows',
    options.seed !== undefined && `seed ${options.seed}`,
  ];
  return (
    <Disclosure summary="Metric, algorithms and seed" hint={hint.filter(Boolean).join(' · ')}>
      <div className="space-y-5 pb-3">
        <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-4">
          <Select<Metric | ''>
            label="Rank by"
            value={options.metric ?? ''}
            onChange={(metric) => onChange({ ...options, metric: metric || undefined })}
            options={[
              { value: '', label: 'Automatic' },
              ...METRICS.map((value) => ({ value, label: capitalise(METRIC_NAMES[value]) })),
            ]}
          />
          <DraftField
            type="number"
            min={0}
            label="Seed"
            placeholder="1"
            value={String(options.seed ?? '')}
            onCommit={(text) => onChange({ ...options, seed: text === '' ? undefined : Number(text) })}
          />
          <DraftField
            type="number"
            min={1}
            label="Seconds that one algorithm may take"
            placeholder="Automatic"
            value={String(options.timeLimit ?? '')}
            onCommit={(text) => onChange({ ...options, timeLimit: text === '' ? undefined : Number(text) })}
          />
          <p className="text-muted col-span-full text-xs">
            The automatic metric is accuracy, or balanced accuracy when one class holds 75% of the rows or
            more. Log loss rewards chances that are right, and lower is better.
          </p>
        </div>
        <fieldset>
          <legend className="text-muted flex items-center gap-2 text-xs font-medium">
            Algorithms
            <Button
              variant="ghost"
              size="small"
              onClick={() => choose(chosen.length === all.length ? [] : all)}
            >
              {chosen.length === all.length ? 'Clear all' : 'Choose all'}
            </Button>
          </legend>
          <div className="grid gap-x-3 sm:grid-cols-2 lg:grid-cols-4">
            {all.map((id) => (
              <Checkbox
                key={id}
                checked={chosen.includes(id)}
                onChange={(checked) =>
                  choose(all.filter((other) => (other === id ? checked : chosen.includes(other))))
                }
              >
                <AlgorithmName id={id} />
              </Checkbox>
            ))}
          </div>
          {chosen.join() === BLEND_LOOK.id && (
            <p className="text-muted mt-1 text-xs">With no other chosen, all of them run, to be blended.</p>
          )}
        </fieldset>
        <div>
          <Checkbox
            checked={options.tune ?? false}
            onChange={(tune) => onChange({ ...options, tune: tune || undefined })}
          >
            Also tune the algorithms that have settings to search (slower)
          </Checkbox>
          <Checkbox
            checked={options.allRows ?? false}
            onChange={(allRows) => onChange({ ...options, allRows: allRows || undefined })}
          >
            Use all rows, however large the table (can be much slower)
          </Checkbox>
        </div>
      </div>
    </Disclosure>
  );
}
