'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Dialog } from '@/components/ui/dialog';
import { TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { request, useAction } from '@/components/ui/requests';

interface DialogProps {
  name: string;
  /** Where the API has the thing. */
  url: string;
  onClose(): void;
}

function useChange({ url, onClose }: DialogProps) {
  const router = useRouter();
  return useAction(async (method: 'PATCH' | 'DELETE', json?: unknown) => {
    await request(url, { method, json });
    onClose();
    router.refresh();
  });
}

export function RenameDialog(props: DialogProps) {
  const [name, setName] = useState(props.name);
  const change = useChange(props);
  return (
    <Dialog title="Rename the dataset" onClose={props.onClose}>
      <Form className="space-y-4" onSubmit={() => change.run('PATCH', { name: name.trim() })}>
        <TextField label="Name" value={name} onChange={(event) => setName(event.target.value)} />
        {change.error && <Callout tone="bad">{change.error}</Callout>}
        <div className="flex justify-end gap-2">
          <Button onClick={props.onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={change.busy} disabled={name.trim() === ''}>
            Rename
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

export function DeleteDialog(props: DialogProps & { loss: string }) {
  const change = useChange(props);
  return (
    <Dialog
      title={`Delete ${props.name}?`}
      description={`${props.loss} This cannot be undone.`}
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
