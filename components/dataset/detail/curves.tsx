'use client';

import { useId } from 'react';
import { NumbersTable } from '@/components/charts/numbers-table';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { formatCount, formatPercent } from '@/components/ui/format';
import { Stat } from '@/components/ui/stat';
import type { Diagnostics } from '@/lib/evaluation/types';
import type { ChosenResult } from '../chosen-result';
import { CurveChart } from './curve-chart';
import { curvePoints, formatThreshold, nearestPoint, standardPoint } from './operating-points';

export function Curves({
  diagnostics,
  color,
  result,
  threshold,
  onThreshold,
  open,
}: ChosenResult & { diagnostics: Diagnostics; color: string }) {
  const sliderId = useId();
  const { positiveClass, positives, negatives, scoreKind } = diagnostics.curve;
  const title = `Finding “${positiveClass}”`;
  if (positives === 0 || negatives === 0) {
    return (
      <Card title={title}>
        The held-out rows are all of this class, or none of them is, so there is no curve to draw.
      </Card>
    );
  }
  const points = curvePoints(diagnostics);
  const current = points.find((point) => point.threshold === threshold) ?? standardPoint(diagnostics);
  const thresholdText =
    threshold === undefined ? 'standard' : `${scoreKind} of ${formatThreshold(threshold)} or more`;

  return (
    <Card
      title={title}
      description={`Move the threshold to trade missed rows against false alarms; Predict honours it.${diagnostics.classes.length > 2 ? ' All the other classes count as one here. To find another, change the positive class and run again.' : ''}`}
    >
      <div className="bg-page mb-6 grid items-center gap-x-10 gap-y-4 rounded-lg border p-4 lg:grid-cols-2">
        <div>
          <label htmlFor={sliderId} className="text-sm font-medium">
            Threshold
          </label>
          <span className="text-muted text-sm">: {thresholdText}</span>
          <input
            id={sliderId}
            type="range"
            className="block h-8 w-full"
            min={0}
            max={points.length - 1}
            value={nearestPoint(points, current)}
            aria-valuetext={thresholdText}
            onChange={(event) => onThreshold(points[event.target.valueAsNumber].threshold)}
          />
          <p aria-hidden className="text-muted flex justify-between text-xs">
            <span>Find more</span>
            <span>Fewer false alarms</span>
          </p>
        </div>
        <dl className="grid grid-cols-3 gap-4">
          <Stat label="Recall" note={`${formatCount(current.found)} of ${formatCount(positives)} found`}>
            {formatPercent(current.recall)}
          </Stat>
          <Stat label="Precision" note={`of ${formatCount(current.found + current.falseAlarms)} flagged`}>
            {formatPercent(current.precision)}
          </Stat>
          <Stat
            label="False alarms"
            note={`${formatCount(current.falseAlarms)} of ${formatCount(negatives)} others`}
          >
            {formatPercent(current.falseAlarmRate)}
          </Stat>
        </dl>
        <div className="flex flex-wrap gap-2 lg:col-span-2">
          <Button size="small" onClick={() => open('predict', result)}>
            Predict with this threshold
          </Button>
          {threshold !== undefined && (
            <Button size="small" variant="ghost" onClick={() => onThreshold()}>
              Back to standard
            </Button>
          )}
        </div>
      </div>
      <div className="grid gap-6 md:grid-cols-2">
        <CurveChart
          title="ROC curve"
          x={{ field: 'falseAlarmRate', label: 'False alarms (false positive rate)' }}
          y={{ field: 'recall', label: 'Recall' }}
          points={[...points, { found: 0, falseAlarms: 0, recall: 0, precision: null, falseAlarmRate: 0 }]}
          chance={[0, 1]}
          current={current}
          color={color}
        />
        <CurveChart
          title="Precision-recall curve"
          x={{ field: 'recall', label: 'Recall' }}
          y={{ field: 'precision', label: 'Precision' }}
          points={points}
          chance={[positives / (positives + negatives), positives / (positives + negatives)]}
          current={current}
          color={color}
        />
      </div>
      <Disclosure summary="The numbers" className="mt-2">
        <NumbersTable
          caption="The points of both curves"
          numbers={{
            columns: ['Threshold', 'Found', 'False alarms', 'Recall', 'Precision', 'False positive rate'],
            rows: points.map((point) => [
              formatThreshold(point.threshold),
              point.found,
              point.falseAlarms,
              point.recall,
              point.precision,
              point.falseAlarmRate,
            ]),
            digits: 3,
          }}
        />
      </Disclosure>
    </Card>
  );
}
