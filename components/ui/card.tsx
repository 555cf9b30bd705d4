import clsx from 'clsx';
import type { ReactNode } from 'react';

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** The level of the title. */
  as?: 'h2' | 'h3';
  /** The content runs to the edges, as a table's should. */
  flush?: boolean;
  id?: string;
  className?: string;
  children?: ReactNode;
}

export function Card({
  title,
  description,
  actions,
  as: Heading = 'h2',
  flush,
  id,
  className,
  children,
}: CardProps) {
  return (
    <section id={id} className={clsx('bg-surface shadow-card min-w-0 rounded-xl border', className)}>
      {title && (
        <div className="flex break-after-avoid flex-wrap items-start justify-between gap-x-6 gap-y-3 px-4 pt-4 sm:px-6 sm:pt-5">
          <div className="min-w-0 flex-1 basis-64">
            <Heading className="text-base font-semibold tracking-tight wrap-anywhere">{title}</Heading>
            {description && <p className="text-muted mt-0.5 max-w-3xl text-sm">{description}</p>}
          </div>
          {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      <div
        className={clsx(
          flush ? 'px-1 pb-2 sm:px-3' : 'px-4 pb-4 sm:px-6 sm:pb-6',
          title ? children !== undefined && 'pt-4' : flush ? 'pt-2' : 'pt-4 sm:pt-6',
        )}
      >
        {children}
      </div>
    </section>
  );
}
