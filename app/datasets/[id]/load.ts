import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { cache } from 'react';
import { getDatasetReport } from '@/lib/server/pages';
import type { DatasetReport } from '@/lib/server/views';

export interface DatasetPageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** A page and its title share one query. */
const cachedReport = cache(getDatasetReport);

export async function queryValue(
  { searchParams }: DatasetPageProps,
  name: string,
): Promise<string | undefined> {
  return [(await searchParams)[name]].flat()[0];
}

export async function loadReport(props: DatasetPageProps): Promise<DatasetReport> {
  return (await cachedReport((await props.params).id, await queryValue(props, 'analysis'))) ?? notFound();
}

export async function generateMetadata(props: DatasetPageProps): Promise<Metadata> {
  return { title: (await loadReport(props)).name };
}
