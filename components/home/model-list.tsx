'use client';

import { Trash2, Upload } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { uploadModel } from '@/components/model/upload-model';
import { Button, IconButton } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { LocalTime } from '@/components/ui/local-time';
import { useAction } from '@/components/ui/requests';
import type { ModelView } from '@/lib/server/views';
import { DeleteDialog } from './dataset-dialogs';

export type ListedModel = Pick<ModelView, 'id' | 'fileName' | 'name' | 'target' | 'createdAt'>;

function pickFile(onFile: (file: File) => void): void {
  const picker = Object.assign(document.createElement('input'), { type: 'file' });
  picker.onchange = () => picker.files?.length && onFile(picker.files[0]);
  picker.click();
}

export function ModelList({ models }: { models: ListedModel[] }) {
  const router = useRouter();
  const [doomed, setDoomed] = useState<ListedModel | null>(null);
  const upload = useAction(async (file: File) => router.push(await uploadModel(file)));
  return (
    <section className="space-y-3">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <div>
          <h2 className="text-base font-semibold tracking-tight">Saved models</h2>
          <p className="text-muted text-sm">
            A model that you downloaded predicts new rows without its table.
          </p>
        </div>
        <Button busy={upload.busy} onClick={() => pickFile(upload.run)}>
          <Upload />
          Upload a model
        </Button>
      </div>
      {upload.error && <Callout tone="bad">{upload.error}</Callout>}
      {models.length > 0 && (
        <Card flush>
          <ul className="divide-y">
            {models.map((model) => (
              <li key={model.id} className="flex items-center gap-2 py-3 pl-3">
                <div className="min-w-0 flex-1">
                  <Link href={`/models/${model.id}`} className="hover:text-accent block truncate font-medium">
                    {model.fileName}
                  </Link>
                  <p className="text-muted text-xs wrap-anywhere">
                    {model.name} · predicting {model.target} · <LocalTime iso={model.createdAt} />
                  </p>
                </div>
                <IconButton label={`Delete ${model.fileName}`} onClick={() => setDoomed(model)}>
                  <Trash2 />
                </IconButton>
              </li>
            ))}
          </ul>
        </Card>
      )}
      {doomed && (
        <DeleteDialog
          name={doomed.fileName}
          url={`/api/models/${doomed.id}`}
          loss="The uploaded copy and its threshold are removed."
          onClose={() => setDoomed(null)}
        />
      )}
    </section>
  );
}
