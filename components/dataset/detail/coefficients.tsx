'use client';

import { useState } from 'react';
import { Card } from '@/components/ui/card';
import { formatNumber } from '@/components/ui/format';
import { useColumnPages } from '@/components/ui/pager';
import { Select } from '@/components/ui/select';
import type { ReadableModel } from '@/lib/learners/types';

const PAGE_SIZE = 15;

export function Coefficients({
  model,
  origin,
}: {
  origin: string;
  model: Extract<ReadableModel, { kind: 'coefficients' }>;
}) {
  const [chosen, setChosen] = useState<string>();
  const { label, intercept, weights } =
    model.classes.find((item) => item.label === chosen) ?? model.classes[0];
  const terms = model.columns
    .map((name, index) => ({ name, index, weight: weights[index] }))
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  const largest = Math.abs(terms[0]?.weight) || 1;
  const { shown, controls } = useColumnPages(terms, PAGE_SIZE);
  return (
    <Card
      title="The coefficients"
      description={`${origin} A positive coefficient speaks for “${label}”, in log odds. A level’s is its difference from an average row, and a number’s is for its scaled value. The intercept is ${formatNumber(intercept)}.`}
      actions={
        <>
          {model.classes.length > 1 && (
            <Select
              label="Class"
              hideLabel
              className="w-44"
              value={label}
              onChange={setChosen}
              options={model.classes.map((item) => ({ value: item.label, label: item.label }))}
            />
          )}
          {controls}
        </>
      }
    >
      <table className="data-table table-fixed">
        <thead>
          <tr>
            <th scope="col" className="w-2/5">
              Column
            </th>
            <th scope="col">Coefficient</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ name, index, weight }) => (
            <tr key={index}>
              <th scope="row" className="wrap-anywhere">
                {name}
              </th>
              <td>
                <span className="flex items-center gap-4">
                  <span className="w-16 text-right">{formatNumber(weight)}</span>
                  <span aria-hidden className="relative h-2.5 flex-1">
                    <span
                      className={`absolute inset-y-0 ${weight < 0 ? 'bg-line-strong right-1/2 rounded-l-sm' : 'bg-accent left-1/2 rounded-r-sm'}`}
                      style={{ width: `${(50 * Math.abs(weight)) / largest}%` }}
                    />
                  </span>
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
