import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { Report } from '@/lib/analysis/report';
import { reportCsv } from '@/lib/analysis/report-csv';
import { concludeFrom } from '@/lib/analysis/verdict';
import { findAnalysis, readProfiles } from '@/lib/store/analyses';
import {
  type AnalysisContents,
  type AnalysisOutline,
  outlineDatasets,
  readAnalysis,
  readDoneResults,
} from '@/lib/store/reports';
import type { ColumnProfile } from '@/lib/roles/types';
import { notFound, Refusal } from '../refusal';
import type { Runtime } from '../runtime';
import { isStillAdmitted, type Viewer } from '../viewer';
import type { DatasetListItem, DatasetReport, OwnDatasetPoint, RunSummary } from '../views';
import { follow } from './follow';

function summaryOf({ id, createdAt, status, options, brief, best }: AnalysisOutline): RunSummary {
  const [target, metric] = [brief?.target ?? options.target ?? null, brief?.metric ?? options.metric ?? null];
  return { id, createdAt: createdAt.toISOString(), status, options, target, metric, best };
}

function reportOf({ description, recommendation, results }: AnalysisContents): Report | null {
  return (
    description && { ...description, recommendation, results, verdict: concludeFrom(description, results) }
  );
}

function notDescribed(): never {
  throw new Refusal(409, 'not-described', 'This analysis has not read its file, so it has nothing to show.');
}

/** Reads what analyses have found. */
export class ReportService {
  constructor(private readonly runtime: Runtime) {}

  private get prisma() {
    return this.runtime.database.prisma;
  }

  async list({ ownerId }: Viewer): Promise<DatasetListItem[]> {
    return (await outlineDatasets(this.prisma, ownerId)).map(({ analyses, createdAt, ...dataset }) => ({
      ...dataset,
      createdAt: createdAt.toISOString(),
      rows: analyses.find(({ brief }) => brief)?.brief?.rows ?? null,
      latest: analyses.length > 0 ? summaryOf(analyses[0]) : null,
    }));
  }

  /** Of the latest analysis, unless another is named. */
  async ofDataset({ ownerId }: Viewer, id: string, analysisId?: string): Promise<DatasetReport | null> {
    const [dataset] = await outlineDatasets(this.prisma, ownerId, id, (each, place) =>
      analysisId ? each.id === analysisId : place === 0,
    );
    if (!dataset) return null;
    const runs = dataset.analyses.map(summaryOf);
    const run = analysisId ? runs.find((each) => each.id === analysisId) : runs.at(0);
    const { name } = dataset;
    if (!run) return analysisId ? null : { id, name, status: 'stored', analysisId: null, options: {}, runs };
    const contents = await readAnalysis(this.prisma, ownerId, run.id);
    if (!contents) return null;
    const report = reportOf(contents);
    // The run may have moved on between the two queries, and the last event must not list it as unfinished.
    Object.assign(run, { status: contents.status, best: contents.best });
    return {
      id,
      name,
      status: contents.status,
      error: contents.error ?? undefined,
      analysisId: run.id,
      options: run.options,
      runs,
      ...report,
    };
  }

  /** The report now and after each change, until its status is final, it is deleted or the viewer is signed out. */
  follow(viewer: Viewer, id: string, analysisId: string | undefined, signal: AbortSignal) {
    return follow({
      read: async () =>
        (await isStillAdmitted(this.prisma, viewer)) ? this.ofDataset(viewer, id, analysisId) : null,
      isFinal: ({ status }) => status !== 'queued' && status !== 'running' && status !== 'stored',
      subscribe: (listener) => this.runtime.changes.subscribe(id, listener),
      signal,
    });
  }

  async download(
    { ownerId }: Viewer,
    id: string,
    format: 'json' | 'csv',
  ): Promise<{ fileName: string; text: string }> {
    const { file, options } = (await findAnalysis(this.prisma, ownerId, id)) ?? notFound('analysis');
    const contents = (await readAnalysis(this.prisma, ownerId, id)) ?? notFound('analysis');
    const report = reportOf(contents) ?? notDescribed();
    const text =
      format === 'csv'
        ? reportCsv(report)
        : JSON.stringify({ status: contents.status, options, ...report }, null, 2);
    return { fileName: file.fileName, text };
  }

  async profiles({ ownerId }: Viewer, id: string): Promise<ColumnProfile[]> {
    const { profiles } = (await readProfiles(this.prisma, ownerId, id)) ?? notFound('analysis');
    return JSON.parse((await promisify(gunzip)(profiles ?? notDescribed())).toString());
  }

  /** Each dataset as its latest analysis with results saw it, or else its latest described one. */
  async points({ ownerId }: Viewer): Promise<OwnDatasetPoint[]> {
    const described = (await outlineDatasets(this.prisma, ownerId)).flatMap(({ id, name, analyses }) => {
      const analysis = analyses.find(({ best }) => best) ?? analyses.find(({ brief }) => brief);
      return analysis?.brief ? [{ id, name, analysisId: analysis.id, brief: analysis.brief }] : [];
    });
    const analysisIds = described.map(({ analysisId }) => analysisId);
    const results = await readDoneResults(this.prisma, ownerId, analysisIds);
    return described.map(({ id, name, analysisId, brief }) => ({
      id,
      name,
      metaFeatures: brief.metaFeatures,
      metric: brief.metric,
      results: results
        .filter((result) => result.analysisId === analysisId)
        .map(({ algorithm, tuned, accuracy, plainAccuracy, balancedAccuracy }) => ({
          algorithm,
          tuned,
          accuracy,
          plainAccuracy,
          balancedAccuracy,
        })),
    }));
  }
}
