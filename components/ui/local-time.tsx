'use client';

import { useSyncExternalStore } from 'react';

const never = () => () => {};

/** A moment in the reader's own time zone. The server does not know that zone, so it writes the date alone. */
export function LocalTime({ iso }: { iso: string }) {
  const text = useSyncExternalStore(
    never,
    () => new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
    () => iso.slice(0, 10),
  );
  return (
    <time dateTime={iso} className="whitespace-nowrap">
      {text}
    </time>
  );
}
