import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon?: ReactNode;
  title: string;
  /** `h1` where it is all that the page holds. */
  as?: 'h1' | 'p';
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon, title, as: Title = 'p', action, children }: EmptyStateProps) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-12 text-center">
      {icon && <div className="bg-sunken text-muted mb-4 rounded-full p-3 [&_svg]:size-5">{icon}</div>}
      <Title className="text-base font-semibold tracking-tight">{title}</Title>
      {children && <div className="text-muted mt-1 text-sm">{children}</div>}
      {action && <div className="mt-5">{action}</div>}
    </div>
  );
}
