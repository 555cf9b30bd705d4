'use client';

import clsx from 'clsx';
import { useId, useState } from 'react';
import { classesInOrder, largestOf } from '@/components/dataset/classes';
import { countOf, formatCount } from '@/components/ui/format';
import { Meter } from '@/components/ui/meter';
import { Select } from '@/components/ui/select';
import type { TargetCandidate } from '@/lib/roles/types';
import { ColumnPicker } from './column-picker';
import { withRole, type EditorProps } from './edits';

const LIKELY_COLUMNS = 4;
const CLASSES_SHOWN = 5;
const CUTS = [2, 3, 4, 5, 10];

export function TargetPicker({ preview, options, onChange }: EditorProps) {
  const group = useId();
  const target = options.target ?? preview.target;
  const chosen = preview.columns.find(({ name }) => name === target);
  const shown = useStableOrder(preview.candidates).slice(0, LIKELY_COLUMNS);
  if (chosen && !shown.some(({ name }) => name === target)) {
    const known = preview.candidates.find(({ name }) => name === target);
    const bare = { name: chosen.name, classCount: chosen.distinct, classes: [], needsCutting: false };
    shown.splice(LIKELY_COLUMNS - 1, 1, known ?? bare);
  }
  const choose = (name: string) => onChange(withRole(options, name, 'target'));
  const classes =
    preview.target === target ? classesInOrder({ dataset: preview, options }, preview.classes) : [];
  // A choice that has been made keeps its control, or it could not be taken back.
  const cuttable = (chosen?.type === 'numeric' && chosen.distinct > 2) || options.targetBins !== undefined;
  // These choices are about this target, so it no longer follows the guess.
  const pinned = { ...options, target: target ?? undefined };
  const positive = options.positiveClass ?? preview.positiveClass ?? '';
  const positives = [...new Set([...classes.map(({ label }) => label), options.positiveClass ?? []].flat())];

  return (
    <div className="space-y-4">
      <div role="radiogroup" aria-label="Likely columns" className="grid gap-3 sm:grid-cols-2 lg:grid-cols-4">
        {shown.map((candidate) => (
          <CandidateCard
            key={candidate.name}
            group={group}
            rows={preview.rows}
            checked={candidate.name === target}
            onChoose={() => choose(candidate.name)}
            candidate={
              candidate.name === target && classes.length > 0
                ? { name: target, classes, classCount: classes.length, needsCutting: false }
                : candidate
            }
          />
        ))}
      </div>
      <div className="flex flex-wrap items-end gap-3">
        <ColumnPicker label="Another column" columns={preview.columns} onPick={choose} />
        {cuttable && (
          <Select
            label="Cut its numbers into classes"
            className="w-64"
            value={String(options.targetBins ?? '')}
            onChange={(bins) =>
              onChange({ ...pinned, targetBins: Number(bins) || undefined, positiveClass: undefined })
            }
            options={[
              { value: '', label: 'Do not cut' },
              ...CUTS.map((bins) => ({ value: String(bins), label: `${bins} classes of about equal size` })),
            ]}
          />
        )}
        {classes.length > 1 && (
          <Select
            label="Positive class (the one to find)"
            className="w-56"
            value={positive}
            onChange={(positiveClass) => onChange({ ...pinned, positiveClass })}
            options={positives.map((label) => ({ value: label, label }))}
          />
        )}
      </div>
    </div>
  );
}

/** The order first seen, so that the cards do not move under the pointer when a choice reorders the list. */
function useStableOrder(candidates: TargetCandidate[]): TargetCandidate[] {
  const [first] = useState(() => candidates.slice(0, LIKELY_COLUMNS).map(({ name }) => name));
  const kept = first.flatMap((name) => candidates.find((candidate) => candidate.name === name) ?? []);
  return [...kept, ...candidates.filter(({ name }) => !first.includes(name))];
}

interface CandidateCardProps {
  candidate: TargetCandidate;
  group: string;
  rows: number;
  checked: boolean;
  onChoose(): void;
}

function CandidateCard({ candidate, group, rows, checked, onChoose }: CandidateCardProps) {
  const { name, classCount, needsCutting } = candidate;
  const classes = largestOf(
    needsCutting ? [] : candidate.classes,
    classCount > CLASSES_SHOWN ? CLASSES_SHOWN - 1 : CLASSES_SHOWN,
  );
  const detailsId = useId();
  return (
    <label
      className={clsx(
        'flex min-w-0 cursor-pointer flex-col gap-2 rounded-lg border p-3.5 transition-colors',
        checked ? 'border-accent bg-accent-soft ring-accent ring-1' : 'hover:border-line-strong',
      )}
    >
      <span className="flex items-center gap-2">
        <input
          type="radio"
          name={group}
          aria-label={name}
          aria-describedby={detailsId}
          className="size-4 shrink-0"
          checked={checked}
          onChange={onChoose}
        />
        <span className="text-sm leading-tight font-semibold wrap-anywhere">{name}</span>
      </span>
      <span id={detailsId} className="flex flex-col gap-1.5 text-xs">
        {classes.map((item) => (
          <span
            key={item.label}
            className="grid grid-cols-[minmax(0,3fr)_minmax(0,2fr)_minmax(2.5rem,auto)] items-center gap-2"
          >
            <span className="leading-tight wrap-anywhere">{item.label}</span>
            <Meter share={item.rows / rows} color={checked ? undefined : 'var(--color-muted)'} />
            <span className="text-muted text-right tabular-nums">{formatCount(item.rows)}</span>
          </span>
        ))}
        {classCount > classes.length && (
          <span className="text-muted">
            {classes.length > 0
              ? `and ${countOf(classCount - classes.length, 'more class', 'more classes')}`
              : countOf(classCount, 'different value')}
            {needsCutting && ', which can be cut into classes'}
          </span>
        )}
      </span>
    </label>
  );
}
