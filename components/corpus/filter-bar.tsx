import { X } from 'lucide-react';
import type { Ref } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { useCatalog } from '@/components/ui/catalog';
import { TextField } from '@/components/ui/field';
import { countOf, formatNumber } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import type { CorpusIndex } from './entries';
import {
  BAND_FILTERS,
  NO_FILTERS,
  parseRanges,
  sourceOf,
  TAG_NAMES,
  valueOf,
  writeRanges,
  type CorpusView,
  type Range,
} from './filters';
import { MeasurePicker } from './measure-picker';

interface FilterBarProps {
  index: CorpusIndex;
  matches: number;
  view: CorpusView;
  change(changes: Partial<CorpusView>): void;
  searchBox: Ref<HTMLInputElement>;
  onClear(): void;
}

const ANY = { value: '', label: 'Any' };

function RangeFilter({
  index,
  range,
  onChange,
}: {
  index: CorpusIndex;
  range: Range;
  onChange(range: Range | null): void;
}) {
  const { name, explanation } = useCatalog().measure(range.measure);
  const values = index.entries.flatMap((entry) => valueOf(entry, index.measures, range.measure) ?? []);
  const field = (end: 'from' | 'to', label: string, extreme: number) => (
    <TextField
      label={`${name}: ${label}`}
      hideLabel
      type="number"
      step="any"
      className="w-28"
      placeholder={formatNumber(values.length > 0 ? extreme : null)}
      value={range[end]}
      onChange={(event) => onChange({ ...range, [end]: event.target.value })}
    />
  );
  return (
    <li className="bg-sunken flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg py-2 pr-1 pl-3">
      <p className="min-w-0 flex-1 basis-64 text-sm">
        <span className="font-medium">{name}</span>
        <span className="text-muted block text-xs">{explanation}</span>
      </p>
      <div className="text-muted flex items-center gap-2 text-sm">
        {field('from', 'at least', Math.min(...values))} to {field('to', 'at most', Math.max(...values))}
        <IconButton label={`Remove the filter on ${name}`} onClick={() => onChange(null)}>
          <X />
        </IconButton>
      </div>
    </li>
  );
}

export function FilterBar({ index, matches, view, change, searchBox, onClear }: FilterBarProps) {
  const catalog = useCatalog();
  const ranges = parseRanges(view.where, index.measures);
  const setRanges = (next: Range[]) => change({ where: writeRanges(next) });
  const sources = [...new Set(index.entries.map(sourceOf))].sort().map((value) => ({ value, label: value }));
  const filtered = (Object.keys(NO_FILTERS) as (keyof CorpusView)[]).some((key) => view[key]);
  return (
    <Card className="print:hidden">
      <div
        role="search"
        aria-label="Corpus"
        className="grid grid-cols-2 gap-3 sm:grid-cols-4 lg:grid-cols-[2fr_repeat(6,minmax(0,1fr))]"
      >
        <TextField
          ref={searchBox}
          label="Search"
          type="search"
          placeholder="Title, target or source"
          className="col-span-2 lg:col-span-1"
          value={view.q}
          onChange={(event) => change({ q: event.target.value })}
        />
        {BAND_FILTERS.map(({ key, label, bands }) => (
          <Select
            key={key}
            label={label}
            value={view[key]}
            options={[ANY, ...bands]}
            onChange={(value) => change({ [key]: value })}
          />
        ))}
        <Select
          label="Source"
          value={view.source}
          onChange={(source) => change({ source })}
          options={[ANY, ...[...TAG_NAMES].map(([value, label]) => ({ value, label })), ...sources]}
        />
        <Select
          label="Winner"
          value={view.winner}
          onChange={(winner) => change({ winner })}
          options={[
            ANY,
            ...index.algorithms.map(catalog.algorithm).map(({ id, name }) => ({ value: id, label: name })),
          ]}
        />
        <MeasurePicker
          taken={ranges.map(({ measure }) => measure)}
          onAdd={(measure) => setRanges([...ranges, { measure, from: '', to: '' }])}
        />
      </div>
      {ranges.length > 0 && (
        <ul className="mt-3 space-y-2">
          {ranges.map((range, position) => (
            <RangeFilter
              key={range.measure}
              index={index}
              range={range}
              onChange={(next) => setRanges(ranges.toSpliced(position, 1, ...(next ? [next] : [])))}
            />
          ))}
        </ul>
      )}
      <div className="mt-2 -mb-3 flex min-h-8 items-center gap-3">
        <p role="status" className="text-muted text-sm">
          {filtered ? `${matches} of` : 'All'} {countOf(index.entries.length, 'dataset')}
        </p>
        {filtered && (
          <Button variant="ghost" size="small" onClick={onClear}>
            <X /> Clear the filters
          </Button>
        )}
      </div>
    </Card>
  );
}
