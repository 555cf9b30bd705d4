'use client';

import { useState } from 'react';
import { Card } from '@/components/ui/card';
import { countOf } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import { swingOf, type ColumnEffect, type Effects } from '@/lib/analysis/column-effect';
import { argMax } from '@/lib/core/statistics';
import type { DescribedReport } from '../candidates';
import { classesInOrder } from '../classes';
import { EffectBars, EffectLine } from './effect-charts';

/** Fewer values than this read better as bars. */
const FEWEST_FOR_A_LINE = 5;
const SCALE_ENDS = [0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8];

export function ColumnEffects({ report, effects }: { report: DescribedReport; effects: Effects }) {
  const { classes, average, columns, rows } = effects;
  const [chosen, setChosen] = useState(classes.length > 2 ? '' : report.dataset.positiveClass);
  const classOf = (effect: ColumnEffect) =>
    chosen ? classes.indexOf(chosen) : argMax(classes.map((_, k) => swingOf(effect, k)));
  // One scale for all, so that a weak column looks weak.
  const highest = Math.max(
    ...columns.flatMap((effect) => {
      const k = classOf(effect);
      return [average[k], ...effect.points.map(({ chances }) => chances[k])];
    }),
  );
  const end = SCALE_ENDS.find((candidate) => candidate >= highest) ?? 1;
  const choices = classesInOrder(
    report,
    classes.map((label) => ({ value: label, label })),
  );
  return (
    <Card
      title="How the chance changes"
      description={`The model’s mean chance over ${countOf(rows, 'row')} when one column is set alike in all of them and the others stay as they are. The dashed mark is the chance with nothing changed. It shows what the model does, not what causes what.`}
      actions={
        <Select
          label="Chance of"
          className="w-60 max-w-full print:hidden"
          value={chosen}
          onChange={setChosen}
          options={
            classes.length > 2 ? [{ value: '', label: 'The class that moves most' }, ...choices] : choices
          }
        />
      }
    >
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-[repeat(auto-fill,minmax(max(18rem,30%),1fr))] print:grid-cols-2">
        {columns.map((effect) => {
          const k = classOf(effect);
          const points = effect.points.map(({ label, value, chances }) => ({
            label,
            value,
            chance: chances[k],
          }));
          const along = points.filter(({ value }) => value !== null);
          const line = along.length >= FEWEST_FOR_A_LINE ? along : [];
          const bars = points.filter((point) => !line.includes(point));
          const name = effect.part ? `${effect.column}: ${effect.part}` : effect.column;
          const scale = { average: average[k], end };
          return (
            <figure
              key={name}
              aria-label={name}
              className="min-w-0 break-inside-avoid rounded-lg border px-4 py-3"
            >
              <figcaption className="mb-3 wrap-anywhere">
                <span className="block text-sm leading-snug font-semibold">{name}</span>
                <span className="text-muted block text-xs">Chance of “{classes[k]}”</span>
              </figcaption>
              {line.length > 0 && <EffectLine name={name} points={line} {...scale} />}
              {bars.length > 0 && <EffectBars points={bars} {...scale} />}
              {effect.otherLevels > 0 && (
                <p className="text-muted mt-2 text-xs">and {countOf(effect.otherLevels, 'rarer level')}</p>
              )}
            </figure>
          );
        })}
      </div>
    </Card>
  );
}
