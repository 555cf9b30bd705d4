import { SearchX } from 'lucide-react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export default function NotFound() {
  return (
    <EmptyState
      as="h1"
      icon={<SearchX />}
      title="There is nothing at this address"
      action={<ButtonLink href="/">Go to your datasets</ButtonLink>}
    >
      The link may be mistyped, or the dataset may have been deleted.
    </EmptyState>
  );
}
