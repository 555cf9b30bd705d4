'use client';

import type { ReactNode } from 'react';
import { Button } from './button';
import { Callout } from './callout';
import { useResource } from './requests';
import { Skeleton } from './skeleton';

interface ResourceProps<Answer> {
  url: string;
  /** What is being waited for. */
  loading: string;
  /** For something that can change at its address. */
  fresh?: boolean;
  children(answer: Answer): ReactNode;
}

/** Content from the API, with its loading and error states. */
export function Resource<Answer>({ url, loading, fresh, children }: ResourceProps<Answer>) {
  const { data, error, isValidating, mutate } = useResource<Answer>(url, fresh);
  if (data) return children(data);
  if (!error || isValidating) return <Skeleton label={loading} />;
  return (
    <Callout tone="bad" action={<Button onClick={() => mutate()}>Try again</Button>}>
      {error.message}
    </Callout>
  );
}
