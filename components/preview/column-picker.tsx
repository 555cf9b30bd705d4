'use client';

import { useState } from 'react';
import { TextField } from '@/components/ui/field';
import { countOf } from '@/components/ui/format';
import { matching } from '@/components/ui/pager';
import { Select } from '@/components/ui/select';

const LONGEST_LIST = 100;

interface ColumnPickerProps {
  label: string;
  columns: readonly { name: string }[];
  onPick(name: string): void;
}

/** Picks one of any number of columns: a long list is narrowed by a search. */
export function ColumnPicker({ label, columns, onPick }: ColumnPickerProps) {
  const [search, setSearch] = useState('');
  const found = matching(columns, search);
  const hidden = found.length - LONGEST_LIST;
  return (
    <>
      {columns.length > LONGEST_LIST && (
        <TextField
          type="search"
          label="Search by name"
          className="w-44"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      <Select
        label={label}
        className="w-56"
        value=""
        onChange={onPick}
        options={[
          {
            value: '',
            label: search ? countOf(found.length, 'match', 'matches') : 'Choose…',
            disabled: true,
          },
          ...found.slice(0, LONGEST_LIST).map(({ name }) => ({ value: name, label: name })),
          ...(hidden > 0
            ? [{ value: ' ', label: `Search to reach ${countOf(hidden, 'other')}`, disabled: true }]
            : []),
        ]}
      />
    </>
  );
}
