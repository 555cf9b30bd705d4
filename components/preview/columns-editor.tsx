'use client';

import { ArrowDownUp } from 'lucide-react';
import { useState } from 'react';
import { Badge } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { countOf, formatPercent, NO_VALUE } from '@/components/ui/format';
import { Meter } from '@/components/ui/meter';
import { useColumnPages } from '@/components/ui/pager';
import { choicesOf, Select } from '@/components/ui/select';
import type { ColumnRole, PreviewColumn } from '@/lib/roles/types';
import { ROLE_NAMES, TYPE_NAMES } from './column-words';
import { chosenRole, withRole, withType, type EditorProps } from './edits';
import { LevelOrderDialog } from './level-order-dialog';

const PAGE_SIZE = 25;
const ROW_LAYOUT =
  'grid grid-cols-2 items-center gap-x-4 gap-y-2 md:grid-cols-[minmax(0,1fr)_10rem_13rem_10rem]';

const VIEWS = {
  file: (columns: PreviewColumn[]) => columns,
  strength: (columns: PreviewColumn[]) => columns.toSorted((a, b) => (b.strength ?? -1) - (a.strength ?? -1)),
  unused: (columns: PreviewColumn[]) => columns.filter(({ role }) => role !== 'predictor'),
};
const VIEW_NAMES = {
  file: 'In the file’s order',
  strength: 'Strongest first',
  unused: 'Only non-predictors',
};

export function ColumnsEditor(props: EditorProps) {
  const [view, setView] = useState<keyof typeof VIEWS>('file');
  const { shown, controls } = useColumnPages(VIEWS[view](props.preview.columns), PAGE_SIZE);
  return (
    <Card
      title="Columns"
      description="Strength is how well a column predicts the target alone: 0 is chance and 1 is perfect."
      actions={
        <>
          <Select
            label="Columns to show"
            hideLabel
            value={view}
            onChange={setView}
            options={choicesOf(VIEW_NAMES)}
          />
          {controls}
        </>
      }
    >
      <div aria-hidden className={`${ROW_LAYOUT} text-muted pb-2 text-xs font-medium max-md:hidden`}>
        <span>Name</span>
        <span>Strength alone</span>
        <span>Type</span>
        <span>Role</span>
      </div>
      <ul aria-label="Columns">
        {shown.map((column) => (
          <ColumnRow key={column.name} column={column} {...props} />
        ))}
      </ul>
    </Card>
  );
}

function ColumnRow({ column, preview, options, onChange }: EditorProps & { column: PreviewColumn }) {
  const [ordering, setOrdering] = useState(false);
  const { name, strength, suspicious, levels } = column;
  const type = options.types?.find((chosen) => chosen.name === name)?.type ?? column.type;
  const isSubject = name === preview.subject?.column;
  // A recognised subject keeps grouping the folds until it is made a predictor, so its role is the server's word.
  const role = (isSubject ? undefined : chosenRole(options, name)) ?? column.role;
  const setRole = (next: ColumnRole) =>
    onChange({
      ...withRole(options, name, next),
      ...(isSubject && next === 'predictor' && { sameSubjects: true }),
    });
  const missingShare = column.missing / preview.rows;
  return (
    <li className={`${ROW_LAYOUT} border-t py-2`}>
      <div className="min-w-0">
        <p className="text-sm font-medium wrap-anywhere">
          {name} {suspicious && <Badge tone="warn">Suspiciously strong</Badge>}
        </p>
        <p className="text-muted text-xs wrap-anywhere">
          {countOf(column.distinct, 'value')}
          {missingShare > 0 && ` · ${missingShare < 0.001 ? '<0.1%' : formatPercent(missingShare)} missing`}
          {type === 'ordinal' &&
            levels &&
            ` · ${levels.slice(0, 7).join(' < ')}${levels.length > 7 ? ' …' : ''}`}
          {column.reason && ` · ${column.reason}`}
        </p>
      </div>
      <p className="text-muted flex items-center gap-2 text-xs tabular-nums">
        <span className={strength === undefined ? 'sr-only' : 'md:sr-only'}>Strength</span>
        {strength === undefined ? (
          <span className="max-md:sr-only">{NO_VALUE}</span>
        ) : (
          <>
            <Meter share={strength} className="w-24" color={suspicious ? 'var(--color-warn)' : undefined} />
            {strength.toFixed(2)}
          </>
        )}
      </p>
      <div className="flex items-center gap-1">
        <Select
          label={`Type of ${name}`}
          hideLabel
          className="w-42"
          value={type}
          onChange={(next) => onChange(withType(options, name, next))}
          options={choicesOf(TYPE_NAMES)}
        />
        {type === 'ordinal' && levels && (
          <IconButton label={`Order the levels of ${name}`} onClick={() => setOrdering(true)}>
            <ArrowDownUp />
          </IconButton>
        )}
      </div>
      <Select
        label={`Role of ${name}`}
        hideLabel
        value={role}
        onChange={setRole}
        // The target changes by choosing another, so that there always is one.
        disabled={name === (options.target ?? preview.target)}
        options={choicesOf(ROLE_NAMES)}
      />
      {ordering && levels && (
        <LevelOrderDialog
          name={name}
          levels={levels}
          onSave={(ordered) => onChange(withType(options, name, 'ordinal', ordered))}
          onClose={() => setOrdering(false)}
        />
      )}
    </li>
  );
}
