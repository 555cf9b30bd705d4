import { Callout } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { countOf } from '@/components/ui/format';
import type { Notice } from '@/lib/core/notice';

const NOTES_IN_THE_OPEN = 3;

/** Warnings stand in the open. Many lesser notes are folded away, unless `unfolded`. */
export function Notices({ notices, unfolded }: { notices: readonly Notice[]; unfolded?: boolean }) {
  if (notices.length === 0) return null;
  const notes = notices.filter(({ level }) => level === 'info');
  const list = (
    <Callout>
      <ul className="space-y-1.5">
        {notes.map(({ message }, index) => (
          <li key={index}>{message}</li>
        ))}
      </ul>
    </Callout>
  );
  return (
    <div className="space-y-2">
      {notices
        .filter(({ level }) => level === 'warning')
        .map(({ message }, index) => (
          <Callout key={index} tone="warn">
            {message}
          </Callout>
        ))}
      {notes.length > NOTES_IN_THE_OPEN && !unfolded ? (
        <Disclosure summary={`${countOf(notes.length, 'note')} on how the table is used`}>{list}</Disclosure>
      ) : (
        notes.length > 0 && list
      )}
    </div>
  );
}
