'use client';

import { TriangleAlert } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export default function ErrorPage() {
  return (
    <EmptyState
      as="h1"
      icon={<TriangleAlert />}
      title="This page could not be shown"
      action={<Button onClick={() => location.reload()}>Try again</Button>}
    >
      If it happens again, the server’s log has the cause.
    </EmptyState>
  );
}
