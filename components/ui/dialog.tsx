'use client';

import { X } from 'lucide-react';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { IconButton } from './button';

interface DialogProps {
  title: string;
  description?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser's own dialog traps the focus and closes on Escape. */
export function Dialog({ title, description, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      className="bg-surface text-ink shadow-float m-auto w-[min(28rem,100vw-2rem)] rounded-xl border p-6 backdrop:bg-[rgb(10_10_15/0.5)]"
    >
      <h2 id={titleId} className="pr-8 text-lg font-semibold tracking-tight wrap-anywhere">
        {title}
      </h2>
      {description && <p className="text-muted mt-1 text-sm wrap-anywhere">{description}</p>}
      <div className="mt-5">{children}</div>
      <IconButton label="Close" className="absolute top-4 right-4" onClick={onClose}>
        <X />
      </IconButton>
    </dialog>
  );
}
