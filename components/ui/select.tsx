'use client';

import { ChevronDown } from 'lucide-react';
import { useId } from 'react';
import { Field, type FieldProps } from './field';

export interface Choice<Value extends string = string> {
  value: Value;
  label: string;
  disabled?: boolean;
}

interface SelectProps<Value extends string> extends FieldProps {
  value: Value;
  options: readonly Choice<Value>[];
  disabled?: boolean;
  onChange(value: NoInfer<Value>): void;
}

export function Select<Value extends string>({
  value,
  options,
  disabled,
  onChange,
  ...field
}: SelectProps<Value>) {
  const id = useId();
  return (
    <Field id={id} {...field}>
      <div className="relative">
        <select
          id={id}
          className="control w-full appearance-none truncate pr-8"
          value={value}
          disabled={disabled}
          onChange={(event) => onChange(options[event.target.selectedIndex].value)}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value} disabled={option.disabled}>
              {option.label}
            </option>
          ))}
        </select>
        <ChevronDown className="text-muted pointer-events-none absolute top-2.5 right-2.5 size-4" />
      </div>
    </Field>
  );
}

/** The choices of a table of names, in its order. */
export function choicesOf<Value extends string>(names: Record<Value, string>): Choice<Value>[] {
  return (Object.keys(names) as Value[]).map((value) => ({ value, label: names[value] }));
}
