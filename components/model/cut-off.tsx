'use client';

import { useId, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { formatCount, formatPercent } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import { Stat } from '@/components/ui/stat';
import { pointAt, ratesOf, type Wish } from '@/lib/model/rule';
import type { ModelView } from '@/lib/server/views';
import type { Choice } from './use-model';

interface CutOffProps {
  model: ModelView;
  choice: Choice;
}

const PERCENT = { min: 0, max: 100, unit: 100 };
const COST = { min: 0, max: undefined, unit: 1 };
const WAYS = {
  recall: {
    label: 'Wanted recall',
    fields: [{ name: 'recall', label: 'Find at least (%)', start: 90, ...PERCENT }],
  },
  precision: {
    label: 'Wanted precision',
    fields: [{ name: 'precision', label: 'Be right at least (%)', start: 80, ...PERCENT }],
  },
  costs: {
    label: 'Cost of errors',
    fields: [
      { name: 'missCost', label: 'A miss costs', start: 5, ...COST },
      { name: 'falseAlarmCost', label: 'A false alarm costs', start: 1, ...COST },
    ],
  },
  threshold: {
    label: 'Probability',
    fields: [{ name: 'threshold', label: 'From probability', start: 0.5, min: 0, max: 1, unit: 1 }],
  },
};

function WishForm({ onWish }: { onWish(wish: Wish): void }) {
  const [way, setWay] = useState<keyof typeof WAYS>('recall');
  const { fields } = WAYS[way];
  return (
    <Form
      className="flex flex-wrap items-end gap-2"
      onSubmit={(form) => {
        const given = new FormData(form);
        onWish(Object.fromEntries(fields.map(({ name, unit }) => [name, Number(given.get(name)) / unit])));
      }}
    >
      <Select
        label="Or choose it by"
        className="w-44"
        value={way}
        onChange={setWay}
        options={(Object.keys(WAYS) as (keyof typeof WAYS)[]).map((value) => ({
          value,
          label: WAYS[value].label,
        }))}
      />
      <div className="flex min-w-0 items-end gap-2">
        {fields.map(({ name, label, start, min, max }) => (
          <TextField
            key={name}
            className="w-32 min-w-0"
            type="number"
            step="any"
            required
            {...{ name, label, min, max }}
            defaultValue={start}
          />
        ))}
        <Button type="submit">Set</Button>
      </div>
    </Form>
  );
}

/** The probability from which a row gets the positive class, what that does, and the ways to change it. */
export function CutOff({ model, choice }: CutOffProps) {
  const sliderId = useId();
  const { curve, rule } = model;
  const { positives, negatives, positiveClass } = curve;
  const points = curve.points.toReversed();
  const current = rule.threshold === null ? null : pointAt(curve, rule.threshold);
  const rates = current && ratesOf(curve, current);
  const reached = points.findIndex(({ threshold }) => threshold >= (rule.threshold ?? 0.5));
  const valueText = rule.threshold === null ? 'none' : `probability of ${rule.threshold} or more`;
  return (
    <div className="bg-page grid gap-x-10 gap-y-4 rounded-lg border p-4 lg:grid-cols-2">
      <div className="min-w-0 space-y-3">
        <div>
          <label htmlFor={sliderId} className="text-sm font-medium wrap-anywhere">
            Threshold for “{positiveClass}”
          </label>
          <span className="text-muted text-sm">
            : {valueText}
            {model.threshold === null && ' (standard)'}
          </span>
          <input
            id={sliderId}
            type="range"
            className="block h-8 w-full"
            min={0}
            max={points.length - 1}
            value={reached < 0 ? points.length - 1 : reached}
            aria-valuetext={valueText}
            onChange={(event) => choice.run({ threshold: points[event.target.valueAsNumber].threshold })}
          />
          <p aria-hidden className="text-muted flex justify-between text-xs">
            <span>Find more</span>
            <span>Fewer false alarms</span>
          </p>
        </div>
        <WishForm onWish={choice.run} />
      </div>
      <div className="min-w-0 space-y-3">
        {current && rates && (
          <dl className="grid grid-cols-3 gap-4">
            <Stat
              label="Recall"
              note={`${formatCount(current.truePositives)} of ${formatCount(positives)} found`}
            >
              {formatPercent(rates.recall)}
            </Stat>
            <Stat
              label="Precision"
              note={`of ${formatCount(current.truePositives + current.falsePositives)} flagged`}
            >
              {formatPercent(rates.precision)}
            </Stat>
            <Stat
              label="False alarms"
              note={`${formatCount(current.falsePositives)} of ${formatCount(negatives)} others`}
            >
              {formatPercent(negatives > 0 ? current.falsePositives / negatives : null)}
            </Stat>
          </dl>
        )}
        <p className="text-muted text-sm wrap-anywhere">{rule.text}</p>
        {model.threshold !== null && (
          <Button size="small" onClick={() => choice.run({})}>
            Back to standard
          </Button>
        )}
      </div>
      {choice.error && (
        <Callout tone="bad" className="lg:col-span-2">
          {choice.error}
        </Callout>
      )}
    </div>
  );
}
