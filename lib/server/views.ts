import type { AnalysisOptions } from '@/lib/analysis/options';
import type { Report } from '@/lib/analysis/report';
import type { Metric } from '@/lib/evaluation/types';
import type { MetaFeatures } from '@/lib/measures/types';
import type { Remarks, RowPrediction } from '@/lib/model/predict';
import type { Rule } from '@/lib/model/rule';
import type { ModelSummary } from '@/lib/model/types';
import type { AnalysisStatus } from '@/lib/store/reports';

export type { AnalysisStatus };

export interface ApiError {
  code: string;
  message: string;
  /** The analysis options that could fix it. */
  options?: string[];
}

/** One analysis of a dataset, in brief. */
export interface RunSummary {
  id: string;
  createdAt: string;
  status: AnalysisStatus;
  options: AnalysisOptions;
  target: string | null;
  metric: Metric | null;
  best: { algorithm: string; tuned: boolean; score: number } | null;
}

export interface DatasetListItem {
  id: string;
  name: string;
  createdAt: string;
  bytes: number;
  rows: number | null;
  /** Null while the dataset is only stored. */
  latest: RunSummary | null;
}

/** An analysis's report so far. The description's fields arrive together, once the file has been read. */
export interface DatasetReport extends Partial<Report> {
  id: string;
  name: string;
  /** `stored` until an analysis is started. */
  status: AnalysisStatus | 'stored';
  error?: ApiError;
  analysisId: string | null;
  options: AnalysisOptions;
  /** Every analysis of the dataset, newest first. */
  runs: RunSummary[];
}

/** A user's dataset, to place among the corpus's. */
export interface OwnDatasetPoint {
  id: string;
  name: string;
  metaFeatures: MetaFeatures;
  metric: Metric;
  results: {
    algorithm: string;
    tuned: boolean;
    accuracy: number;
    plainAccuracy?: number;
    balancedAccuracy: number;
  }[];
}

export const PASSWORD_LENGTH = { min: 10, max: 128 };
/** A stored model. */
export interface ModelView extends ModelSummary {
  id: string;
  /** The uploaded file's, or the dataset's. */
  fileName: string;
  createdAt: string;
  bytes: number;
  /** Null for an uploaded model. */
  origin: { datasetId: string; analysisId: string } | null;
  rule: Rule;
}

export type Predicted = Remarks & { predictions: RowPrediction[] };

export const TOKEN_NAME_LENGTH = 60;

/** An API token, as it is listed. Only its hash and its first characters are stored. */
export interface Token {
  id: string;
  name: string;
  start: string;
  createdAt: string;
  lastUsedAt: string | null;
}

export interface NewToken {
  id: string;
  token: string;
}
