'use client';

import { useEffect, useSyncExternalStore, type ComponentProps } from 'react';
import { PageHeader } from '@/components/ui/page-header';

const KEY = 'whichfit-corpus-view';

/** Keeps the list's view for this tab, so that a dataset's address stays the same however it was found. */
export function useRememberedView(address: string): void {
  useEffect(() => sessionStorage.setItem(KEY, address), [address]);
}

const unchanging = () => () => {};

/** Its link leads back to the list as it was left. */
export function CorpusPageHeader(props: ComponentProps<typeof PageHeader>) {
  const address = useSyncExternalStore(
    unchanging,
    () => sessionStorage.getItem(KEY),
    () => null,
  );
  return <PageHeader {...props} back={{ href: address ?? '/corpus', label: 'The corpus' }} />;
}
