'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useRef, useState, useTransition, type ReactNode } from 'react';
import { isModelFile, uploadModel } from '@/components/model/upload-model';
import { FirstRows } from '@/components/preview/first-rows';
import { handOver, type FirstLook } from '@/components/preview/first-look';
import { TargetPicker } from '@/components/preview/target-picker';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { FileDrop } from '@/components/ui/file-drop';
import { countOf, formatBytes, formatPercent } from '@/components/ui/format';
import { ProgressBar } from '@/components/ui/meter';
import { useAction } from '@/components/ui/requests';
import { discardIfHopeless, previewFirstPart, uploadFile } from './upload-file';

interface Upload {
  file: File;
  share: number;
  controller: AbortController;
}

interface UploaderProps {
  maxBytes: number;
  /** Stands beside the drop area. */
  children: ReactNode;
}

export function Uploader({ maxBytes, children }: UploaderProps) {
  const router = useRouter();
  const [upload, setUpload] = useState<Upload | null>(null);
  const [look, setLook] = useState<FirstLook | null>(null);
  const [opening, startOpening] = useTransition();
  // The upload ends long after it began, and must pass on what has been chosen since.
  const latestLook = useRef(look);
  useEffect(() => {
    latestLook.current = look;
  }, [look]);
  const mounted = useRef(false);
  useEffect(() => {
    mounted.current = true;
    return () => void (mounted.current = false);
  }, []);

  const send = useAction(async (file: File) => {
    if (file.size > maxBytes) {
      throw new Error(
        `${file.name} is ${formatBytes(file.size)}, and the limit is ${formatBytes(maxBytes)}. Save a sample of its rows, or fewer columns.`,
      );
    }
    if (await isModelFile(file)) return router.push(await uploadModel(file));
    const controller = new AbortController();
    setLook(null);
    setUpload({ file, share: 0, controller });
    const firstPart = previewFirstPart(file);
    void firstPart.then((preview) => {
      if (preview && !controller.signal.aborted) setLook({ preview, options: {} });
    });
    const id = await uploadFile(file, controller.signal, (share) => setUpload({ file, share, controller }));
    if (id && !(await firstPart)) await discardIfHopeless(id);
    // Someone who has moved to another page finds the file in their list, and is not pulled away.
    if (!id || !mounted.current) return;
    if (latestLook.current) handOver(id, latestLook.current);
    startOpening(() => router.push(`/datasets/${id}`));
  });

  const active = send.busy || opening ? upload : null;
  return (
    <div className="space-y-6">
      <div className="grid items-center gap-x-14 gap-y-8 lg:grid-cols-2">
        {children}
        <div className="min-w-0 space-y-3">
          {active ? (
            <UploadProgress {...active} />
          ) : (
            <FileDrop title="Drop a table here" onFile={send.run}>
              CSV, TSV, Excel, Parquet or ARFF, just as you saved it. Up to {formatBytes(maxBytes)}.
            </FileDrop>
          )}
          {send.error && <Callout tone="bad">{send.error}</Callout>}
        </div>
      </div>
      {active && look && (
        <>
          <Card
            title="What do you want to predict?"
            description={`A first look, from the first ${countOf(look.preview.rows, 'row')}. You can choose while the rest arrives.`}
          >
            <TargetPicker {...look} onChange={(options) => setLook({ ...look, options })} />
          </Card>
          <FirstRows preview={look.preview} />
        </>
      )}
    </div>
  );
}

function UploadProgress({ file, share, controller }: Upload) {
  return (
    <div className="bg-surface flex min-h-64 flex-col justify-center gap-3 rounded-2xl border p-8">
      <p className="truncate text-lg font-semibold tracking-tight">{file.name}</p>
      <ProgressBar label="Upload" share={share} />
      <div className="flex min-h-9 items-center justify-between gap-4">
        <p className="text-muted text-sm tabular-nums">
          {share < 1 ? `${formatPercent(share, 0)} of ${formatBytes(file.size)}` : 'Reading the file…'}
        </p>
        {share < 1 && <Button onClick={() => controller.abort()}>Cancel</Button>}
      </div>
    </div>
  );
}
