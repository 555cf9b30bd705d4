import clsx from 'clsx';

interface MeterProps {
  /** From 0 to 1. */
  share: number;
  color?: string;
  className?: string;
}

/** A bar that illustrates a number printed beside it. */
export function Meter({ share, color = 'var(--color-accent)', className }: MeterProps) {
  return (
    <span aria-hidden className={clsx('bg-line block h-1.5 overflow-hidden rounded-full', className)}>
      <span
        className="block h-full rounded-full transition-[width]"
        style={{ width: `${100 * Math.min(1, Math.max(0, share))}%`, background: color }}
      />
    </span>
  );
}

export function ProgressBar({ label, share }: { label: string; share: number }) {
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={Math.round(100 * share)}>
      <Meter share={share} />
    </div>
  );
}
