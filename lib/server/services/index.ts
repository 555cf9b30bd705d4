import type { CorpusDataset } from '@/lib/meta/types';
import { outageOf } from '@/lib/store/outage';
import type { Runtime } from '../runtime';
import { identifyLocalUser } from '../viewer';
import { AnalysisService } from './analyses';
import { DatasetService } from './datasets';
import { PreviewService } from './previews';
import { ReportService } from './reports';
import { ResultService } from './results';

/** All that pages and routes can do. It lives in the launcher's bundle, with the database and the queue. */
export function createServices(runtime: Runtime, corpus: CorpusDataset[]) {
  const analyses = new AnalysisService(runtime);
  return {
    corpus,
    log: runtime.log,
    outageOf,
    identify: identifyLocalUser,
    analyses,
    datasets: new DatasetService(runtime, analyses),
    previews: new PreviewService(runtime),
    reports: new ReportService(runtime),
    results: new ResultService(runtime),
    async checkHealth(): Promise<void> {
      await runtime.database.pool.query('select 1');
    },
  };
}

export type Services = ReturnType<typeof createServices>;
