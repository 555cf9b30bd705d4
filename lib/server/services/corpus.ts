import { InputError } from '@/lib/core/errors';
import { sha256 } from '@/lib/corpus/files';
import { collectionOf, shippedOf, type Collection } from '@/lib/jobs/collection';
import { studiedVersionOf, withJobs } from '@/lib/jobs/own-corpus-jobs';
import type { CorpusDataset } from '@/lib/recommend/types';
import { beginStudy, readStudy } from '@/lib/store/corpus-studies';
import { sameDesign } from '@/lib/studies/designs';
import type { Design, Evidence, Studied, StudyKind } from '@/lib/studies/evidence-types';
import { groundOf } from '@/lib/studies/ground';
import type { Runtime } from '../runtime';
import type { Viewer } from '../viewer';

/** Reads the corpus as one person has it. */
export class CorpusService {
  constructor(private readonly runtime: Runtime) {}

  /** Public: it holds nothing of anybody's. */
  async shipped(): Promise<CorpusDataset[]> {
    return (await shippedOf(this.runtime.database)).datasets;
  }

  collection({ ownerId }: Viewer): Promise<Collection> {
    return collectionOf(this.runtime.database, ownerId);
  }

  /** The shipped evidence where that is the same thing. Otherwise the first to ask starts a job. */
  async studied<Kind extends StudyKind>(
    viewer: Viewer,
    kind: Kind,
    design: Design,
  ): Promise<Studied<Evidence[Kind][number]>> {
    const collection = await this.collection(viewer);
    const { source, datasets, shipped } = collection;
    try {
      if (!groundOf(datasets[source], design).datasets.some(({ own }) => own)) {
        const found = shipped.evidence[kind].find((study) => sameDesign(study, design));
        if (found) return { found };
      }
    } catch (error) {
      if (error instanceof InputError) return { problem: error.message };
      throw error;
    }
    const [{ ownerId }, version] = [viewer, studiedVersionOf(collection)];
    const id = sha256(JSON.stringify([ownerId, version, source, kind, design]));
    const stored = await readStudy<Evidence[Kind][number]>(this.runtime.database.prisma, id);
    if (stored) return stored;
    await withJobs(this.runtime, async (tx) =>
      (await beginStudy(tx, { id, ownerId, version }))
        ? [{ studyId: id, ownerId, version, source, kind, design }]
        : [],
    );
    return { computing: true };
  }
}
