import { DatasetList } from '@/components/home/dataset-list';
import { Introduction } from '@/components/home/introduction';
import { Samples } from '@/components/home/samples';
import { Uploader } from '@/components/home/uploader';
import { ALGORITHMS } from '@/lib/learners/registry';
import { getCorpus, listDatasets } from '@/lib/server/pages';
import { LIMITS } from '@/lib/read/limits';

export const dynamic = 'force-dynamic';

export default async function HomePage() {
  const [datasets, corpus] = await Promise.all([listDatasets(), getCorpus()]);
  return (
    <div className="space-y-12 sm:pt-4">
      <Uploader maxBytes={LIMITS.bytes}>
        <Introduction corpusSize={corpus.length} algorithmCount={ALGORITHMS.length} />
      </Uploader>
      <Samples />
      <DatasetList datasets={datasets} />
    </div>
  );
}
