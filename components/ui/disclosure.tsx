'use client';

import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';

interface DisclosureProps {
  summary: ReactNode;
  /** Shown beside the summary: what is inside, in brief. */
  hint?: ReactNode;
  defaultOpen?: boolean;
  className?: string;
  children: ReactNode;
}

/** Detail that is folded away. Its content is rendered only while it is open. */
export function Disclosure({ summary, hint, defaultOpen = false, className, children }: DisclosureProps) {
  const [open, setOpen] = useState(defaultOpen);
  return (
    <details
      open={defaultOpen}
      // A toggle of a nested disclosure reaches this handler too.
      onToggle={(event) => setOpen(event.currentTarget.open)}
      className={clsx(!open && 'print:hidden', className)}
    >
      <summary className="hover:text-accent flex list-none gap-1.5 rounded-md py-1.5 text-sm font-medium [&::-webkit-details-marker]:hidden">
        <ChevronRight
          className={clsx('text-muted mt-0.5 size-4 shrink-0 transition-transform', open && 'rotate-90')}
        />
        <span className="min-w-0 wrap-anywhere">
          {summary}
          {hint && <span className="text-muted ml-2 font-normal"> {hint}</span>}
        </span>
      </summary>
      {open && <div className="pt-2">{children}</div>}
    </details>
  );
}
