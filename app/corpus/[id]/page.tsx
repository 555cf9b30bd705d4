import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { DatasetDetail } from '@/components/corpus/dataset-detail';
import { getCollection } from '@/lib/server/pages';

export const dynamic = 'force-dynamic';

interface Props {
  params: Promise<{ id: string }>;
}

async function find({ params }: Props) {
  const [{ id }, { datasets }] = await Promise.all([params, getCollection()]);
  // Whatever the switch says, since recommendations link here.
  const corpus = datasets.both;
  return { corpus, dataset: corpus.find((dataset) => dataset.id === id) ?? notFound() };
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: (await find(props)).dataset.title };
}

export default async function CorpusDatasetPage(props: Props) {
  return <DatasetDetail {...await find(props)} />;
}
