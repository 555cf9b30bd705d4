import { SearchX } from 'lucide-react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export default function CorpusDatasetNotFound() {
  return (
    <EmptyState
      as="h1"
      icon={<SearchX />}
      title="The corpus has no such dataset"
      action={<ButtonLink href="/corpus">Search the corpus</ButtonLink>}
    >
      Check the address, or look for the dataset by its title.
    </EmptyState>
  );
}
