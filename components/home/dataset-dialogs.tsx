'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Dialog } from '@/components/ui/dialog';
import { TextField } from '@/components/ui/field';
import { request, useAction } from '@/components/ui/requests';

interface DatasetDialogProps {
  dataset: { id: string; name: string };
  onClose(): void;
}

function useChange({ dataset, onClose }: DatasetDialogProps) {
  const router = useRouter();
  return useAction(async (method: 'PATCH' | 'DELETE', json?: unknown) => {
    await request(`/api/datasets/${dataset.id}`, { method, json });
    onClose();
    router.refresh();
  });
}

export function RenameDialog(props: DatasetDialogProps) {
  const [name, setName] = useState(props.dataset.name);
  const change = useChange(props);
  return (
    <Dialog title="Rename the dataset" onClose={props.onClose}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          void change.run('PATCH', { name: name.trim() });
        }}
      >
        <TextField label="Name" value={name} onChange={(event) => setName(event.target.value)} />
        {change.error && <Callout tone="bad">{change.error}</Callout>}
        <div className="flex justify-end gap-2">
          <Button onClick={props.onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={change.busy} disabled={name.trim() === ''}>
            Rename
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

export function DeleteDialog(props: DatasetDialogProps) {
  const change = useChange(props);
  return (
    <Dialog
      title={`Delete ${props.dataset.name}?`}
      description="The stored file and all of its runs are removed. This cannot be undone."
      onClose={props.onClose}
    >
      <div className="space-y-4">
        {change.error && <Callout tone="bad">{change.error}</Callout>}
        <div className="flex justify-end gap-2">
          <Button onClick={props.onClose}>Keep it</Button>
          <Button variant="danger" busy={change.busy} onClick={() => change.run('DELETE')}>
            Delete
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
