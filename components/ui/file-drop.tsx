'use client';

import clsx from 'clsx';
import { FileUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useDropzone } from 'react-dropzone';
import { Button } from './button';
import { Callout } from './callout';

interface FileDropProps {
  title: string;
  onFile(file: File): void;
  children: ReactNode;
}

/** Takes a file of any type: the reader goes by content, and names what it cannot use. */
export function FileDrop({ title, onFile, children }: FileDropProps) {
  const [several, setSeveral] = useState(false);
  const { getRootProps, getInputProps, isDragActive, open } = useDropzone({
    noKeyboard: true,
    onDrop(files) {
      setSeveral(files.length > 1);
      if (files.length === 1) onFile(files[0]);
    },
  });
  return (
    <div className="space-y-3">
      <div
        {...getRootProps()}
        className={clsx(
          'relative flex cursor-pointer flex-col items-center rounded-2xl border-[1.5px] border-dashed px-6 py-10 text-center transition-colors',
          isDragActive ? 'border-accent bg-accent-soft' : 'border-line-strong bg-surface hover:border-accent',
        )}
      >
        <input {...getInputProps({ 'aria-label': title, multiple: false })} />
        <div className="bg-accent-soft text-accent mb-3 rounded-full p-3">
          <FileUp className="size-6" />
        </div>
        <p className="text-lg font-semibold tracking-tight">{title}</p>
        <p className="text-muted mt-1 max-w-sm text-sm text-balance">{children}</p>
        <Button
          variant="primary"
          className="mt-5"
          onClick={(event) => {
            event.stopPropagation();
            open();
          }}
        >
          Choose a file
        </Button>
      </div>
      {several && <Callout tone="bad">Drop one file at a time.</Callout>}
    </div>
  );
}
