'use client';

import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { IconButton } from './button';
import { TextField } from './field';
import { formatCount } from './format';

export function matching<Item extends { name: string }>(items: readonly Item[], search: string) {
  const wanted = search.trim().toLowerCase();
  return wanted ? items.filter((item) => item.name.toLowerCase().includes(wanted)) : items;
}

/** One page of a table's columns, with the controls to search and turn it; none where one page holds all. */
export function useColumnPages<Item extends { name: string }>(items: readonly Item[], size: number) {
  const [search, setSearch] = useState('');
  const [page, setPage] = useState(0);
  const found = matching(items, search);
  const start = Math.min(page, Math.max(0, Math.ceil(found.length / size) - 1)) * size;
  const end = Math.min(start + size, found.length);
  const controls = (items.length > size || search !== '') && (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 print:hidden">
      <TextField
        type="search"
        label="Find a column"
        hideLabel
        placeholder="Find a column"
        className="w-44"
        value={search}
        onChange={(event) => {
          setSearch(event.target.value);
          setPage(0);
        }}
      />
      <div className="flex items-center">
        <IconButton label="Previous columns" disabled={start === 0} onClick={() => setPage(start / size - 1)}>
          <ChevronLeft />
        </IconButton>
        <span role="status" className="text-muted px-1 text-sm tabular-nums">
          {found.length === 0
            ? 'No match'
            : `${formatCount(start + 1)}–${formatCount(end)} of ${formatCount(found.length)}`}
        </span>
        <IconButton
          label="Next columns"
          disabled={end === found.length}
          onClick={() => setPage(start / size + 1)}
        >
          <ChevronRight />
        </IconButton>
      </div>
    </div>
  );
  return { shown: found.slice(start, end), controls };
}
