import clsx from 'clsx';
import type { ReactNode } from 'react';

/** Content that may be wider than the page. It takes focus, so the keyboard can scroll it. */
export function ScrollArea({
  label,
  className,
  children,
}: {
  label: string;
  className?: string;
  children: ReactNode;
}) {
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className={clsx(
        'not-print:scroll-shades relative overflow-auto rounded-md print:max-h-none print:overflow-visible',
        className,
      )}
    >
      {children}
    </div>
  );
}
