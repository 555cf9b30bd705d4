import { DatasetList } from '@/components/home/dataset-list';
import { Introduction } from '@/components/home/introduction';
import { ModelList } from '@/components/home/model-list';
import { Samples } from '@/components/home/samples';
import { Uploader } from '@/components/home/uploader';
import { ALGORITHMS } from '@/lib/learners/registry';
import { getCorpus, listDatasets, listUploadedModels } from '@/lib/server/pages';
import { LIMITS } from '@/lib/read/limits';

export const dynamic = 'force-dynamic';

export default async function HomePage() {
  const [datasets, corpus] = await Promise.all([listDatasets(), getCorpus()]);
  const models = await listUploadedModels();
  return (
    <div className="space-y-12 sm:pt-4">
      <Uploader maxBytes={LIMITS.bytes}>
        <Introduction corpusSize={corpus.length} algorithmCount={ALGORITHMS.length} />
      </Uploader>
      <Samples />
      <DatasetList datasets={datasets} />
      <ModelList
        models={models.map(({ id, fileName, name, target, createdAt }) => ({
          id,
          fileName,
          name,
          target,
          createdAt,
        }))}
      />
    </div>
  );
}
