import { Trash2 } from 'lucide-react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

/** For a page that was open when its dataset went. */
export function DeletedDataset({ name }: { name: string }) {
  return (
    <EmptyState
      as="h1"
      icon={<Trash2 />}
      title="This dataset has been deleted"
      action={<ButtonLink href="/">Go to your datasets</ButtonLink>}
    >
      {name} was removed, with all of its runs, after this page was opened.
    </EmptyState>
  );
}
