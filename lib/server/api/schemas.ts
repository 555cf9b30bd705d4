// The answers' shapes, for OpenAPI. `documents` makes the compiler check each against the type that is sent.
import { z } from 'zod';
import { analysisOptionsSchema } from '@/lib/analysis/options';
import { type Explanation, type Result, SAMPLE_REASONS } from '@/lib/analysis/report';
import { type Diagnostics, METRICS } from '@/lib/evaluation/types';
import { RECOMMENDERS } from '@/lib/recommend/types';
import type { ColumnProfile, Preview } from '@/lib/roles/types';
import { COLUMN_TYPES } from '@/lib/table/types';
import type { DatasetListItem, DatasetReport, NewToken, Token } from '../views';

/** A schema may leave out fields of the type, but not contradict it. Answers may therefore hold more. */
export function documents<Sent>(id: string) {
  return <Schema extends z.ZodType>(schema: Schema & (Sent extends z.output<Schema> ? unknown : never)) =>
    schema.meta({ id });
}

const { object, string, number, int, boolean, array } = z;
const share = number().describe('From 0 to 1.');
const interval = z.tuple([number(), number()]);
const settings = z.record(string(), z.union([string(), number(), z.null()]));
const candidate = { algorithm: string(), tuned: boolean() };
const scores = {
  accuracy: share,
  balancedAccuracy: share,
  macroF1: share,
  auc: share.nullable(),
  logLoss: number().optional().describe('Lower is better. Absent from what release 0.1.0 stored.'),
};
const failure = object({ code: string(), message: string(), options: array(string()).optional() }).meta({
  id: 'Failure',
});
const status = z.enum(['queued', 'running', 'done', 'failed', 'cancelled']);
const classes = array(object({ label: string(), rows: int() }));
export const notices = array(
  object({
    code: string(),
    message: string(),
    level: z.enum(['info', 'warning']),
    options: array(string()).optional().describe('The options that change it.'),
  }),
);
const column = object({
  name: string(),
  type: z.enum(COLUMN_TYPES),
  role: z.enum(['predictor', 'target', 'fold', 'group', 'time', 'ignored']),
  missing: int(),
  reason: string().optional(),
}).meta({ id: 'Column' });

export const options = analysisOptionsSchema.meta({ id: 'AnalysisOptions' });
export const error = object({ error: failure }).meta({ id: 'Error' });
export const created = object({ id: z.uuid() }).meta({ id: 'Created' });
export const health = object({ status: z.literal('ready'), version: string() });
export const newToken = documents<NewToken>('NewToken')(object({ id: string(), token: string() }));
const token = documents<Token>('Token')(
  object({
    id: string(),
    name: string(),
    start: string(),
    createdAt: string(),
    lastUsedAt: string().nullable(),
  }),
);
export const tokenList = object({ tokens: array(token) });

const run = object({
  id: z.uuid(),
  createdAt: z.iso.datetime(),
  status,
  options,
  target: string().nullable(),
  metric: z.enum(METRICS).nullable(),
  best: object({ ...candidate, score: number() }).nullable(),
}).meta({ id: 'Run' });

export const datasetList = documents<{ datasets: DatasetListItem[] }>('DatasetList')(
  object({
    datasets: array(
      object({
        id: z.uuid(),
        name: string(),
        createdAt: z.iso.datetime(),
        bytes: int(),
        rows: int().nullable(),
        latest: run.nullable(),
      }),
    ),
  }),
);

const doneResult = object({
  ...candidate,
  status: z.literal('done'),
  ...scores,
  score: number().describe("The analysis's metric."),
  averagePrecision: share.nullish().describe('Of the positive class.'),
  members: array(object({ algorithm: string(), weight: share }))
    .optional()
    .describe('For the blend, heaviest first.'),
  intervals: z.record(string(), interval.nullable()).describe('95% intervals.'),
  seconds: number(),
  settings: settings.describe('Those that predict.'),
  sample: object({ trainingRows: int(), of: int(), reason: z.enum(SAMPLE_REASONS).optional() })
    .nullable()
    .describe('Set where each fold trained on a sample.'),
  learningCurve: array(object({ trainingRows: int(), score: number(), logLoss: number(), seconds: number() }))
    .optional()
    .describe('On a large table: every round of the race that it ran.'),
  warnings: array(string()),
}).meta({ id: 'DoneResult' });

const result = documents<Result>('Result')(
  z.union([
    doneResult,
    object({
      ...candidate,
      status: z.enum(['queued', 'running', 'failed', 'timed-out', 'cancelled']),
      error: string().optional(),
      soFar: doneResult.optional().describe('While it races: the result of its latest round.'),
    }),
  ]),
);

const recommendation = object({
  recommender: z.enum(RECOMMENDERS),
  ranking: array(
    object({
      algorithm: string(),
      expectedSeconds: number(),
      expected: share.optional(),
      range: interval.optional(),
    }),
  ).describe('Best first.'),
  shortlist: array(string()),
  seconds: number(),
  neighbours: array(object({ id: string(), title: string(), similarity: share, winners: array(string()) })),
}).meta({ id: 'Recommendation' });

const alternatives = array(
  object({
    for: z.enum(['known-subjects', 'shuffled-rows']),
    score: number(),
    column: string().nullable().describe('The subject or time column. Null for twins.'),
    options: z.record(string(), boolean()).describe('Add these to the options to make it the headline.'),
  }),
).describe('Better figures, for rows that are like those of the table. Often empty.');

const verdict = object({
  best: object(candidate).describe('Among those that tie on the metric, the best probabilities.'),
  bestSingle: object(candidate).describe('Likewise, leaving out the blend.'),
  headline: string(),
  caveats: array(string()),
  reasons: array(string()),
  sentence: string().describe('The headline, the caveats and the reasons, as one text.'),
  beatsBaseline: boolean(),
  alternatives,
  standings: array(object({ ...candidate, rank: int(), tiedWithBest: boolean() })),
}).meta({ id: 'Verdict' });

export const report = object({
  engineVersion: string(),
  dataset: object({
    name: string(),
    rows: int(),
    target: string(),
    classes,
    positiveClass: string(),
    columns: array(column),
  }),
  notices,
  evaluation: object({
    metric: z.enum(METRICS),
    scheme: z.enum(['stratified', 'grouped', 'forward', 'given']),
    folds: int(),
    seed: int(),
    testRows: int(),
    sampled: boolean(),
    course: object({ sizes: array(int()) })
      .optional()
      .describe("Where the algorithms race: each round's training rows."),
    baseline: object(scores),
  }),
  metaFeatures: z.record(string(), number().nullable()),
  metaFeatureNotes: z
    .record(string(), string())
    .describe('Why a value is null, or which sample it was taken on.'),
  recommendation: recommendation.nullable(),
  results: array(result),
  verdict: verdict.nullable(),
});

export const datasetReport = documents<DatasetReport>('DatasetReport')(
  report.partial().extend({
    id: z.uuid(),
    name: string(),
    status: z.enum(['stored', ...status.options]),
    error: failure.optional(),
    analysisId: z.uuid().nullable(),
    options,
    runs: array(run).describe('Every analysis of the dataset, newest first.'),
  }),
);

export const preview = documents<Preview>('Preview')(
  object({
    name: string(),
    rows: int(),
    head: array(array(string())),
    columns: array(column),
    candidates: array(
      object({ name: string(), classCount: int(), classes, needsCutting: boolean() }),
    ).describe('Likely targets, likeliest first.'),
    target: string().nullable(),
    classes,
    notices,
    error: failure.nullable().describe('Why a run with these options would be refused.'),
  }),
);

export const profiles = documents<{ profiles: ColumnProfile[] }>('Profiles')(
  object({
    profiles: array(
      object({
        name: string(),
        type: z.enum(COLUMN_TYPES),
        bins: array(object({ label: string(), rows: array(int()) })),
        missingByClass: array(int()),
      }),
    ),
  }),
);

export const diagnostics = documents<Diagnostics>('Diagnostics')(
  object({
    classes: array(string()),
    confusion: array(array(int())).describe('By actual class, then by predicted class.'),
    perClass: array(
      object({ label: string(), rows: int(), precision: share.nullable(), recall: share.nullable() }),
    ),
    curve: object({
      positiveClass: string(),
      positives: int(),
      negatives: int(),
      scoreKind: z.enum(['probability', 'margin']),
      points: array(object({ threshold: number(), truePositives: int(), falsePositives: int() })),
    }),
    reliability: array(object({ rows: int(), predicted: share, observed: share }))
      .optional()
      .describe('Groups of rows by their probability of the positive class, and how often it came true.'),
  }),
);

export const explanation = documents<Explanation>('Explanation')(
  object({
    importance: array(object({ column: string(), drop: number(), spread: number() })),
    importanceNote: string(),
    model: object({ kind: z.enum(['tree', 'rules', 'coefficients']) }).nullable(),
    words: array(
      object({
        column: string(),
        classes: array(
          object({ label: string(), words: array(object({ word: string(), weight: number() })) }),
        ),
      }),
    ),
    effects: object({
      classes: array(string()),
      rows: int(),
      average: array(share),
      columns: array(
        object({
          column: string(),
          part: string().nullable().describe('For a date: hour, weekday or month.'),
          points: array(object({ label: string(), value: number().nullable(), chances: array(share) })),
          otherLevels: int(),
        }),
      ),
    }).describe('The mean chance of each class when one column is set alike in a sample of rows.'),
    settings,
  }),
);
