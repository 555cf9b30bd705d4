// The shapes of what the model routes take and give.
import { z } from 'zod';
import { METRICS } from '@/lib/evaluation/types';
import type { ModelView, Predicted } from '../views';
import { documents, notices } from './schemas';

const { object, string, number, int, boolean, array } = z;

export const wish = z
  .strictObject({
    threshold: number().describe('A row gets the positive class from this probability of it on.'),
    recall: number().describe('Or: the cut-off that finds this share of the positive rows.'),
    precision: number().describe('Or: the cut-off that is right for this share of the rows that it flags.'),
    missCost: number().describe(
      'Or: the cut-off that costs least, if missing a positive row costs this. Default: 1.',
    ),
    falseAlarmCost: number().describe('What flagging another row costs. Default: 1.'),
  })
  .partial();

export const newRows = z
  .strictObject({
    rows: array(z.record(string(), z.unknown())).describe(
      'An object for each row. The list alone will do too.',
    ),
  })
  .meta({ id: 'NewRows' });

const rule = object({
  positiveClass: string(),
  threshold: number().nullable().describe('Null where there are more than two classes and none was chosen.'),
  expected: object({ recall: number().nullable(), precision: number().nullable() }).nullable(),
  text: string(),
}).meta({ id: 'Rule' });

export const model = documents<ModelView>('Model')(
  object({
    id: z.uuid(),
    name: string(),
    algorithm: string(),
    tuned: boolean(),
    target: string(),
    classes: array(string()),
    columns: array(string()).describe('Those that new rows need.'),
    members: array(object({ algorithm: string(), weight: number(), trainingRows: int() })),
    holdsRows: boolean().describe('Its file holds training rows.'),
    metric: z.enum(METRICS),
    promise: object({ score: number() }),
    rule,
    bytes: int(),
    origin: object({ datasetId: z.uuid(), analysisId: z.uuid() })
      .nullable()
      .describe('Null for an uploaded model.'),
  }),
);

export const modelList = object({ models: array(model) });

export const predicted = documents<Predicted>('Predictions')(
  object({
    predictions: array(
      object({ label: string(), probabilities: z.record(string(), number()), note: string().optional() }),
    ),
    rule,
    notices,
    measured: object({ rows: int(), score: number(), promised: object({ score: number().nullable() }) })
      .nullable()
      .describe('Set where the rows have labels.'),
  }),
);
