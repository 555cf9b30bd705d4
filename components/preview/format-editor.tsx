'use client';

import { useState } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { DraftField } from '@/components/ui/draft-field';
import { countOf } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import { splitList } from '@/lib/analysis/option-text';
import type { Format, FormatSettings } from '@/lib/table/types';
import { withFormat, type EditorProps } from './edits';

type Setting = Exclude<keyof FormatSettings, 'skipRows'>;
type Choices = [value: string | boolean, name: string][];

const KIND_NAMES = { delimited: 'Text', arff: 'ARFF', xlsx: 'Excel workbook', parquet: 'Parquet' };
const SETTINGS: { id: Setting; label: string; choices: Choices }[] = [
  {
    id: 'encoding',
    label: 'Text encoding',
    choices: [
      ['utf-8', 'UTF-8'],
      ['utf-16le', 'UTF-16'],
      ['utf-16be', 'UTF-16, big-endian'],
      ['windows-1252', 'Windows-1252'],
      ['windows-1250', 'Windows-1250'],
      ['windows-1251', 'Windows-1251'],
      ['windows-1253', 'Windows-1253'],
      ['windows-1254', 'Windows-1254'],
      ['windows-1255', 'Windows-1255'],
      ['windows-1256', 'Windows-1256'],
      ['windows-1257', 'Windows-1257'],
      ['macintosh', 'Mac Roman'],
      ['shift_jis', 'Shift JIS'],
      ['gb18030', 'GB 18030'],
      ['big5', 'Big5'],
      ['euc-kr', 'EUC-KR'],
    ],
  },
  {
    id: 'delimiter',
    label: 'Separator',
    choices: [
      [',', 'commas'],
      [';', 'semicolons'],
      ['\t', 'tabs'],
      ['|', 'bars'],
      [' ', 'spaces'],
    ],
  },
  {
    id: 'header',
    label: 'First row',
    choices: [
      [true, 'names in the first row'],
      [false, 'no header'],
    ],
  },
  {
    id: 'decimal',
    label: 'Decimal mark',
    choices: [
      ['.', 'decimal point'],
      [',', 'decimal comma'],
    ],
  },
  {
    id: 'dateOrder',
    label: 'Dates',
    choices: [
      ['dmy', 'day first'],
      ['mdy', 'month first'],
    ],
  },
];

const SPELLINGS = [
  { id: 'missing', label: 'Also missing, between commas', placeholder: 'Such as -1, refused' },
  { id: 'notMissing', label: 'Not missing, between commas', placeholder: 'Such as NA, -999' },
] as const;

function nameOf(choices: Choices, value: string | boolean): string {
  return choices.find(([choice]) => choice === value)?.[1] ?? String(value);
}

function summaryOf(format: Format): string {
  const guesses = SETTINGS.flatMap(({ id, choices }) =>
    format[id] === undefined ? [] : nameOf(choices, format[id]),
  );
  const skipped = format.skipRows ? `${countOf(format.skipRows, 'line')} skipped` : '';
  return [KIND_NAMES[format.kind], format.gzipped && 'gzipped', format.sheet, ...guesses, skipped]
    .filter(Boolean)
    .join(' · ');
}

interface FormatEditorProps extends Omit<EditorProps, 'preview'> {
  /** Absent where the file could not be read at all. */
  format?: Format;
  /** Reading failed, or left a question that a setting here settles. */
  needed: boolean;
}

export function FormatEditor({ format, needed, options, onChange }: FormatEditorProps) {
  const applies = (id: keyof FormatSettings) =>
    !format ||
    format.kind === 'delimited' ||
    format[id] !== undefined ||
    id === 'dateOrder' ||
    id === 'decimal';
  const settings = SETTINGS.filter(({ id }) => applies(id));
  const example = format?.encodingExample;
  const isText = !format || format.encoding !== undefined;
  // It opens when it is wanted, and must not close under the hand that has just put the fault right.
  const wanted = needed || example !== undefined;
  const [wasWanted, setWasWanted] = useState(wanted);
  if (wanted && !wasWanted) setWasWanted(true);

  return (
    <Disclosure summary="How the file is read" hint={format && summaryOf(format)} defaultOpen={wasWanted}>
      <div className="grid gap-3 pb-3 sm:grid-cols-2 lg:grid-cols-4">
        {settings.map(({ id, label, choices }) => {
          const guess = options[id] === undefined ? format?.[id] : undefined;
          return (
            <div key={id} className="min-w-0">
              <Select
                label={label}
                value={String(options[id] ?? '')}
                onChange={(text) =>
                  onChange(
                    withFormat(options, { [id]: choices.find(([value]) => String(value) === text)?.[0] }),
                  )
                }
                options={[
                  {
                    value: '',
                    label: guess === undefined ? 'Automatic' : `Automatic: ${nameOf(choices, guess)}`,
                  },
                  ...choices.map(([value, name]) => ({ value: String(value), label: name })),
                ]}
              />
              {id === 'encoding' && example && (
                <p className="text-muted mt-1 text-xs">
                  Does{' '}
                  <q className="text-ink font-medium">
                    <bdi>{example}</bdi>
                  </q>{' '}
                  look right?
                </p>
              )}
            </div>
          );
        })}
        {applies('skipRows') && (
          <DraftField
            type="number"
            min={0}
            label="Lines above the header"
            placeholder={format?.skipRows === undefined ? 'Automatic' : `Automatic: ${format.skipRows}`}
            value={String(options.skipRows ?? '')}
            onCommit={(text) =>
              onChange(withFormat(options, { skipRows: text === '' ? undefined : Number(text) }))
            }
          />
        )}
        {!format && (
          <DraftField
            label="Sheet, for a workbook"
            placeholder="Automatic"
            value={options.sheet ?? ''}
            onCommit={(text) => onChange(withFormat(options, { sheet: text || undefined }))}
          />
        )}
        {SPELLINGS.map(({ id, label, placeholder }) => (
          <DraftField
            key={id}
            label={label}
            placeholder={placeholder}
            value={options[id]?.join(', ') ?? ''}
            onCommit={(text) => onChange({ ...options, [id]: text.trim() ? splitList(text) : undefined })}
          />
        ))}
        {isText && (
          <Select
            label="Rows with too many or too few cells"
            value={options.skipRagged ? 'skip' : 'stop'}
            onChange={(choice) => onChange({ ...options, skipRagged: choice === 'skip' || undefined })}
            options={[
              { value: 'stop', label: 'Stop and name the line' },
              { value: 'skip', label: 'Leave them out' },
            ]}
          />
        )}
      </div>
    </Disclosure>
  );
}
