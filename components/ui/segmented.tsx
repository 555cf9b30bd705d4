'use client';

import clsx from 'clsx';
import { useId } from 'react';
import type { Choice } from './select';

interface SegmentedProps<Value extends string> {
  label: string;
  hideLabel?: boolean;
  /** Null for a question that has not been answered. */
  value: Value | null;
  options: readonly Choice<Value>[];
  onChange(value: NoInfer<Value>): void;
}

/** A switch between a few choices. Native radio buttons give it its keyboard behaviour. */
export function Segmented<Value extends string>({
  label,
  hideLabel,
  value,
  options,
  onChange,
}: SegmentedProps<Value>) {
  const name = useId();
  return (
    <fieldset className="min-w-0">
      <legend className={hideLabel ? 'sr-only' : 'text-muted mb-1 text-xs font-medium'}>{label}</legend>
      <div className="bg-sunken inline-flex flex-wrap rounded-lg p-0.5">
        {options.map((option) => (
          <label
            key={option.value}
            className={clsx(
              'has-focus-visible:outline-accent relative flex min-h-8 items-center rounded-md border px-3 text-sm font-medium has-focus-visible:outline-2 has-disabled:opacity-50',
              option.value === value
                ? 'bg-surface border-line-strong shadow-card'
                : value === null
                  ? 'border-line-strong bg-surface hover:text-accent not-first:ml-1'
                  : 'text-muted hover:text-ink border-transparent',
            )}
          >
            <input
              type="radio"
              name={name}
              className="absolute inset-0 size-full opacity-0 enabled:cursor-pointer"
              checked={option.value === value}
              disabled={option.disabled}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
