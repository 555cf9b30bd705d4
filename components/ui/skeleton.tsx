import { LoaderCircle } from 'lucide-react';

const WIDTHS = ['92%', '78%', '85%', '64%'];

/** Stands where content is on its way, and says what is being waited for. */
export function Skeleton({ label, lines = 4 }: { label: string; lines?: number }) {
  return (
    <div role="status" className="space-y-3">
      <p className="text-muted flex items-center gap-2 text-sm">
        <LoaderCircle className="size-4 shrink-0 animate-spin" />
        {label}
      </p>
      {Array.from({ length: lines }, (_, line) => (
        <div
          key={line}
          className="bg-sunken h-5 animate-pulse rounded-md"
          style={{ width: WIDTHS[line % WIDTHS.length] }}
        />
      ))}
    </div>
  );
}
