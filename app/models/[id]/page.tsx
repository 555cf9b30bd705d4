import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { ModelPanel } from '@/components/model/model-panel';
import { PageHeader } from '@/components/ui/page-header';
import { getModel } from '@/lib/server/pages';

export const dynamic = 'force-dynamic';

interface ModelPageProps {
  params: Promise<{ id: string }>;
}

const load = async ({ params }: ModelPageProps) => (await getModel((await params).id)) ?? notFound();

export async function generateMetadata(props: ModelPageProps): Promise<Metadata> {
  return { title: (await load(props)).fileName };
}

export default async function ModelPage(props: ModelPageProps) {
  const { id, fileName, name, engineVersion } = await load(props);
  return (
    <>
      <PageHeader title={fileName} back={{ href: '/', label: 'Datasets' }}>
        {name} · saved by WhichFit {engineVersion}
      </PageHeader>
      <ModelPanel url={`/api/models/${id}`} place={id} />
    </>
  );
}
