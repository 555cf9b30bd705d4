import clsx from 'clsx';
import type { ReactNode } from 'react';

/** A column of cards that fades while the server computes their successors. */
export function Updating({ pending, children }: { pending: boolean; children: ReactNode }) {
  return (
    <div
      aria-busy={pending}
      className={clsx('space-y-6 transition-opacity', pending && 'opacity-50 delay-200')}
    >
      {children}
    </div>
  );
}
