import { outageOf } from '@/lib/store/outage';
import type { Access } from '../accounts/access';
import { Refusal } from '../refusal';
import type { Runtime } from '../runtime';
import { LOCAL_VIEWER, type Viewer } from '../viewer';
import { AnalysisService } from './analyses';
import { CorpusService } from './corpus';
import { DatasetService } from './datasets';
import { Errands } from './errands';
import { ModelService } from './models';
import { MyCorpusService } from './my-corpus';
import { PreviewService } from './previews';
import { ReportService } from './reports';
import { ResultService } from './results';
import { assertExists } from './subjects';

/** All that pages and routes can do. It lives in the launcher's bundle, with the database and the queue. */
export function createServices(runtime: Runtime, access?: Access) {
  const analyses = new AnalysisService(runtime);
  const errands = new Errands(runtime.engine);
  const models = new ModelService(runtime, errands);
  return {
    corpus: new CorpusService(runtime),
    myCorpus: new MyCorpusService(runtime, errands),
    log: runtime.log,
    outageOf,
    /** The one place where a request's headers become a viewer. Null for a stranger. */
    async identify(headers: Headers): Promise<Viewer | null> {
      return access ? access.viewerOf(headers) : LOCAL_VIEWER;
    },
    access(): Access {
      if (access) return access;
      throw new Refusal(404, 'no-accounts', 'This server has no accounts, so it needs no sign-in or token.');
    },
    analyses,
    datasets: new DatasetService(runtime, analyses),
    previews: new PreviewService(runtime),
    reports: new ReportService(runtime),
    results: new ResultService(runtime, errands, models),
    models,
    assertExists: assertExists.bind(null, runtime.database.prisma),
    async checkHealth(): Promise<void> {
      await runtime.database.pool.query('select 1');
    },
  };
}

export type Services = ReturnType<typeof createServices>;
