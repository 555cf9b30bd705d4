'use client';

import { NumbersTable } from '@/components/charts/numbers-table';
import { CutOff } from '@/components/model/cut-off';
import { useModel } from '@/components/model/use-model';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { Resource } from '@/components/ui/resource';
import type { Diagnostics } from '@/lib/evaluation/types';
import { pointAt } from '@/lib/model/rule';
import type { ModelView } from '@/lib/server/views';
import { resultUrl } from '../candidates';
import type { ChosenResult } from '../chosen-result';
import { CurveChart } from './curve-chart';
import { curvePoints, operatingPoint, standardPoint } from './operating-points';

export function Curves({
  diagnostics,
  color,
  report,
  result,
  open,
}: ChosenResult & { diagnostics: Diagnostics; color: string }) {
  const url = resultUrl(report.analysisId, result, '/model');
  const { model, choice } = useModel(url);
  const { positiveClass, positives, negatives } = diagnostics.curve;
  const title = `Finding “${positiveClass}”`;
  if (positives === 0 || negatives === 0) {
    return (
      <Card title={title}>
        The held-out rows are all of this class, or none of them is, so there is no curve to draw.
      </Card>
    );
  }
  // The model's own curve has its thresholds, which for a tree are not those of the folds.
  const curve = model?.curve ?? diagnostics.curve;
  const points = curvePoints(curve);
  const threshold = model?.rule.threshold;
  const current =
    threshold == null ? standardPoint(diagnostics) : operatingPoint(curve, pointAt(curve, threshold));

  return (
    <Card
      title={title}
      description={`Move the threshold to trade missed rows against false alarms; it is stored with the model.${diagnostics.classes.length > 2 ? ' All the other classes count as one here. To find another, change the positive class and run again.' : ''}`}
      actions={
        <Button size="small" onClick={() => open('predict', result)}>
          Predict with this threshold
        </Button>
      }
    >
      <div className="mb-6">
        <Resource<ModelView> url={url} loading="Training it on all the labelled rows, once…">
          {(found) => <CutOff model={found} choice={choice} />}
        </Resource>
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
              String(point.threshold),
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
