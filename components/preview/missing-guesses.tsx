import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import type { AnalysisOptions } from '@/lib/analysis/options';
import type { Notice } from '@/lib/core/notice';
import { listSome } from '@/lib/core/wording';
import type { Format } from '@/lib/table/types';
import type { EditorProps } from './edits';

/** The notices that are shown here, each beside the button that undoes its guess. */
export const MISSING_GUESSES = ['no-data', 'na-missing', 'na-category'];

function offerFor({ code }: Notice, { noData = [] }: Format, options: AnalysisOptions) {
  const { missing = [], notMissing = [] } = options;
  if (code === 'na-category') return { label: 'Read NA as missing', change: { missing: [...missing, 'NA'] } };
  const values =
    code === 'na-missing' ? ['NA'] : [...new Set(noData.flatMap(({ codes }) => codes.map(String)))];
  const shown = listSome(values);
  return {
    label:
      shown.length > 16
        ? 'Keep these values'
        : `Keep ${shown} as ${values.length > 1 ? 'values' : 'a value'}`,
    change: { notMissing: [...notMissing, ...values] },
  };
}

export function MissingGuesses({ preview: { notices, format }, options, onChange }: EditorProps) {
  return notices
    .filter(({ code }) => MISSING_GUESSES.includes(code))
    .map((notice) => {
      const { label, change } = offerFor(notice, format, options);
      return (
        <Callout
          key={notice.code}
          tone={notice.level === 'warning' ? 'warn' : 'neutral'}
          action={<Button onClick={() => onChange({ ...options, ...change })}>{label}</Button>}
        >
          {notice.message}
        </Callout>
      );
    });
}
